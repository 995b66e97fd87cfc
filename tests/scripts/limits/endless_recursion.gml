// no stress
function deeper(_n) { return 1 + deeper(_n + 1); }
try { deeper(0); } catch (_e) { show_debug_message(_e.message); }
