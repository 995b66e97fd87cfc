// Pascal-style spellings, regions, odd comments and stray semicolons.
#region set-up: anything goes here
var _ammo;
_ammo := 3;;
#endregion done
if _ammo <> 0 then begin
    show_debug_message("loaded");
end else begin
    show_debug_message("empty");
end
if not (_ammo == 0) and _ammo < 5 or false then show_debug_message("few");
var _sum = 0;
for (var _i = 0; _i < 3; _i += 1;) { _sum += _i; };
show_debug_message(_sum);
for (;;) { if (++_sum >= 6) break; }
show_debug_message(_sum);
/// @description A doc comment
/* a block
   // holding a line comment */
show_debug_message(_sum /* inline */ * 2); // tail /* never opened
if (_ammo > 0) if (_ammo > 10) show_debug_message("many"); else show_debug_message("inner else");
if (_ammo == 1) show_debug_message("one");
else if (_ammo == 3) show_debug_message("three");
else show_debug_message("other");
