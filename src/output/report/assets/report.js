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
    const styles = [...body.rows[0].cells].map((cell) => cell.className);
    const allRows = Number(frame.dataset.rows);
    let start = 0;

    const controls = Object.assign(document.createElement("div"), { className: "controls" });
    if (rows.length > rowsWorthFiltering) frame.prepend(controls);
    const filter = add(controls, "input", { type: "search", placeholder: "Filter", ariaLabel: "Filter the rows",
        autocomplete: "off" });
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
        for (const row of shown) styles.forEach((style, column) => { row.cells[column].className = style; });
        body.replaceChildren(...shown);
        back.disabled = from === 0;
        next.disabled = from + count >= matching.length;
        const inDigits = (number) => number.toLocaleString("en");
        const range = shown.length === 0 ? "No row matches" : `Rows ${from + 1} to ${from + shown.length} of ${inDigits(matching.length)}`;
        const filtered = terms.length === 0 ? "" : `${shown.length === 0 ? "" : " that match"} "${filter.value.trim()}"`;
        const partial = rows.length === allRows ? "" : `, among the ${inDigits(rows.length)} of ${inDigits(allRows)} rows that this page holds`;
        status.textContent = range + filtered + partial;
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
    // After Back, the browser puts the filter's words back without an input event.
    addEventListener("pageshow", () => setTimeout(() => show(start)));
    addEventListener("afterprint", () => show(start));
    show(start);
}

document.querySelectorAll(".table").forEach(enliven);
