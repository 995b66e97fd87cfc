// Long strings share buffers and an index of positions. After any edit they agree with an array of their characters.
// no stress
random_set_seed(1);
var alphabet = ["a", "b", "é", "€", "😀"], checks = 0, wrong = 0, kept = [];
var characters = [], text = "";
repeat (1500) {
    var length = array_length(characters), count = irandom(length div 12);
    switch (length < 300 ? 0 : irandom(4)) {
        case 0:
        case 1:
            // Runs of plain letters leave some slices all ASCII.
            var last = choose(1, 4);
            repeat (irandom(40)) {
                var character = alphabet[irandom(last)];
                array_push(characters, character);
                text += character;
            }
            break;
        case 2:
            text = string_delete(text, 1, count);
            array_delete(characters, 0, count);
            break;
        case 3:
            text = string_copy(text, 1, length - count);
            array_resize(characters, length - count);
            break;
        default:
            array_push(kept, [text, string_join_ext("", characters)]);
    }
    length = array_length(characters);
    wrong += string_length(text) != length || string_char_at(text, length + 1) != "";
    repeat (length > 0 ? 4 : 0) {
        var index = choose(0, length - 1, irandom(length - 1));
        wrong += string_char_at(text, index + 1) != characters[index];
        wrong += string_pos_ext("€", text, index + 1) != array_get_index(characters, "€", index) + 1;
        checks++;
    }
}
for (var i = 0; i < array_length(kept); i++) wrong += kept[i][0] != kept[i][1];
show_debug_message($"{wrong} wrong, {checks > 5000} {array_length(kept) > 100}");
