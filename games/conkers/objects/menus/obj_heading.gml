#event properties
label:string = "";

#event draw
draw_label(x, y, label, GOLD);
