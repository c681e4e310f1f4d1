#!/usr/bin/env bash
# Runs a command on three ranks, each in a network namespace with a host name of its own, joined by
# a bridge. Fails unless the work really crossed those links.
set -euo pipefail

case $1 in
    --launch) # mpirun calls this in place of ssh
        exec ip netns exec "$2" unshare --uts sh -c "hostname host-${2##*.}; ${*:3}"
        ;;
    --inside) shift ;;
    *) exec unshare --map-root-user --net --mount "$0" --inside "$@" ;;
esac

mount -t tmpfs none /run # a private place for the namespaces' names
ip link set lo up
ip link add hub type bridge
ip address add 10.77.0.1/24 dev hub
ip link set hub up
for number in 2 3; do
    host=10.77.0.$number
    ip netns add $host
    ip link add "link$number" type veth peer name eth0 netns $host
    ip link set "link$number" master hub up
    ip -n $host address add $host/24 dev eth0
    ip -n $host link set eth0 up
    ip -n $host link set lo up
done

mpirun --allow-run-as-root --host 10.77.0.1,10.77.0.2,10.77.0.3 -n 3 --bind-to none \
    --mca plm_rsh_agent "$0 --launch" --mca plm_rsh_no_tree_spawn 1 --mca rtc ^hwloc \
    --mca pml ob1 --mca btl self,tcp \
    --mca btl_tcp_if_include 10.77.0.0/24 --mca oob_tcp_if_include 10.77.0.0/24 "$@"

for number in 2 3; do
    received=$(awk -v link="link$number:" '$1 == link { print $2 }' /proc/net/dev)
    ((received > 20000))
done
