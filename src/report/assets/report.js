// Sorts, filters and pages the tables. Without it, each shows its first page.
const rowsInPrint = 200;
const rowsWorthFiltering = 8;
const collator = new Intl.Collator("en", { numeric: true });

function add(parent, tag, properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function enliven(frame) {
    const body = frame.querySelector("tbody");
    const pageSize = body.rows.length;
    let rows = [...body.rows, ...frame.querySelector("template").content.children];
    const words = new Map();
    let start = 0;

    const controls = Object.assign(document.createElement("div"), { className: "controls" });
    if (rows.length > rowsWorthFiltering) frame.prepend(controls);
    const filter = add(controls, "input", { type: "search", placeholder: "Filter", ariaLabel: "Filter the rows" });
    const back = add(controls, "button", { textContent: "Previous", hidden: rows.length <= pageSize });
    const next = add(controls, "button", { textContent: "Next", hidden: back.hidden });
    const status = add(controls, "span", { role: "status" });

    function wordsOf(row) {
        if (!words.has(row)) words.set(row, [...row.cells].map((cell) => cell.textContent).join("\t").toLowerCase());
        return words.get(row);
    }

    function show(from, count = pageSize) {
        const terms = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
        const matching = rows.filter((row) => terms.every((term) => wordsOf(row).includes(term)));
        const shown = matching.slice(from, from + count);
        body.replaceChildren(...shown);
        back.disabled = from === 0;
        next.disabled = from + count >= matching.length;
        status.textContent = shown.length === 0 ? "No row matches"
            : `Rows ${from + 1} to ${from + shown.length} of ${matching.length.toLocaleString("en")}`;
    }

    function sortBy(header) {
        const numeric = header.classList.contains("n");
        // The first click puts the highest numbers, or the first names, on top.
        const descending = header.ariaSort ? header.ariaSort === "ascending" : numeric;
        for (const other of header.parentNode.cells) other.ariaSort = null;
        header.ariaSort = descending ? "descending" : "ascending";
        const number = (text) => Number(text.replace("inf", "Infinity"));
        const compare = numeric ? (a, b) => number(a) - number(b) || 0 : collator.compare;
        rows = rows.map((row) => [row.cells[header.cellIndex].textContent, row])
            .sort(([a], [b]) => (a === "") - (b === "") || (descending ? compare(b, a) : compare(a, b)))
            .map(([, row]) => row);
        show(start = 0);
    }

    for (const header of rows.length > 1 ? frame.querySelectorAll("th") : []) {
        const label = header.textContent;
        header.textContent = "";
        add(header, "button", { textContent: label, onclick: () => sortBy(header) });
    }
    filter.oninput = () => show(start = 0);
    back.onclick = () => show(start -= pageSize);
    next.onclick = () => show(start += pageSize);
    addEventListener("beforeprint", () => show(0, rowsInPrint));
    addEventListener("afterprint", () => show(start));
    show(start);
}

document.querySelectorAll(".table").forEach(enliven);
