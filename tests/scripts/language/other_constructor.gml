// Inside a constructor, other is whoever executed new.
function Badge() constructor {
    label = "badge";
    issuer = other.label;
}
function GoldBadge() : Badge() constructor {
    gold_issuer = other.label;
}
function issue() { badge = new Badge(); }
label = "top";
var _b = new Badge();
show_debug_message(_b.issuer);
var _guard = { label: "guard" };
with (_guard) issue();
show_debug_message(_guard.badge.issuer);
show_debug_message(_guard.label);
with (_guard) _b = new GoldBadge();
show_debug_message(_b.issuer + " " + _b.gold_issuer);
function Wallet() constructor {
    label = "wallet";
    badge = new Badge();
    owner = other.label;
}
with (_guard) _b = new Wallet();
show_debug_message(_b.badge.issuer + " " + _b.owner);
