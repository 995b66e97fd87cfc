// run: --time-limit 0.2
// no stress
// The loop that is blamed is the one that does not end, and catch does not stop the watchdog.
function busy() { repeat (50) {} }
repeat (2) {
    while (true) {
        try { busy(); } catch (_e) {}
    }
}
