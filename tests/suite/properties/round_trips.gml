// Each check_ function writes a value, reads it back, and throws if it has changed.

math_set_epsilon(0);

function same(a, b) {
    if (is_array(a) || is_array(b)) {
        if (!is_array(a) || !is_array(b) || array_length(a) != array_length(b)) return false;
        for (var i = 0; i < array_length(a); i++) if (!same(a[i], b[i])) return false;
        return true;
    }
    if (is_struct(a) && is_struct(b)) return same(members(a), members(b));
    return is_string(a) == is_string(b) && (a == b || (is_real(a) && is_real(b) && is_nan(a) && is_nan(b)));
}

function expect(found, wanted, what) {
    if (!same(found, wanted)) throw $"{what}: wrote {json_stringify(wanted)}, but read {json_stringify(found)}";
}

function members(holder) {
    var names = struct_get_names(holder);
    array_sort(names, true);
    for (var i = 0; i < array_length(names); i++) names[i] = [names[i], holder[$ names[i]]];
    return names;
}

function record(pairs) {
    var made = {};
    for (var i = 0; i < array_length(pairs); i++) made[$ pairs[i][0]] = pairs[i][1];
    return made;
}

function real_with_bits(bits) {
    static buffer = buffer_create(8, buffer_fixed, 1);
    buffer_poke(buffer, 0, buffer_u64, bits);
    return buffer_peek(buffer, 0, buffer_f64);
}

function check_sequences(values) {
    var list = ds_list_create(), stack = ds_stack_create(), queue = ds_queue_create();
    var new_list = ds_list_create(), new_stack = ds_stack_create(), new_queue = ds_queue_create();
    var count = array_length(values);
    for (var i = 0; i < count; i++) {
        ds_list_add(list, values[i]);
        ds_stack_push(stack, values[i]);
        ds_queue_enqueue(queue, values[i]);
    }
    ds_list_read(new_list, ds_list_write(list));
    ds_stack_read(new_stack, ds_stack_write(stack));
    ds_queue_read(new_queue, ds_queue_write(queue));
    expect([ds_list_size(new_list), ds_stack_size(new_stack), ds_queue_size(new_queue)], [count, count, count], "sizes");
    for (var i = 0; i < count; i++) {
        expect([new_list[| i], typeof(new_list[| i])], [values[i], typeof(values[i])], "list");
        expect(ds_stack_pop(new_stack), values[count - 1 - i], "stack");
        expect(ds_queue_dequeue(new_queue), values[i], "queue");
    }
}

function check_map(pairs) {
    var map = ds_map_create(), copy = ds_map_create();
    for (var i = 0; i < array_length(pairs); i++) map[? pairs[i][0]] = pairs[i][1];
    ds_map_read(copy, ds_map_write(map));
    expect(ds_map_keys_to_array(copy), ds_map_keys_to_array(map), "keys");
    expect(ds_map_values_to_array(copy), ds_map_values_to_array(map), "values");
}

function check_grid(plan) {
    var width = plan[0], values = plan[1], height = array_length(values) div max(width, 1);
    var grid = ds_grid_create(width, height), copy = ds_grid_create(1, 1);
    for (var i = 0; i < width * height; i++) grid[# i mod width, i div width] = values[i];
    ds_grid_read(copy, ds_grid_write(grid));
    expect([ds_grid_width(copy), ds_grid_height(copy)], [width, height], "size");
    for (var i = 0; i < width * height; i++) expect(copy[# i mod width, i div width], values[i], "cell");
}

function check_priority(pairs) {
    var queue = ds_priority_create(), copy = ds_priority_create();
    for (var i = 0; i < array_length(pairs); i++) ds_priority_add(queue, pairs[i][0], pairs[i][1]);
    ds_priority_read(copy, ds_priority_write(queue));
    expect(ds_priority_size(copy), array_length(pairs), "size");
    repeat (array_length(pairs)) expect(ds_priority_delete_min(copy), ds_priority_delete_min(queue), "least");
}

function check_json(value) {
    expect(json_parse(json_stringify(value)), value, "tight");
    expect(json_parse(json_stringify(value, true)), value, "pretty");
}

function check_json_map(holder) {
    var map = json_decode(json_stringify(holder)), buffer = buffer_create(1, buffer_grow, 1);
    expect(json_parse(json_encode(map)), holder, "json_encode");
    ds_map_secure_save(map, "map.dat");
    expect(json_parse(json_encode(ds_map_secure_load("map.dat"))), holder, "ds_map_secure_save");
    ds_map_secure_save_buffer(map, buffer);
    buffer_seek(buffer, buffer_seek_start, 0);
    expect(json_parse(json_encode(ds_map_secure_load_buffer(buffer))), holder, "ds_map_secure_save_buffer");
}

function check_typed(plan) {
    var buffer = buffer_create(1, buffer_grow, 1 << plan[0]), spare = buffer_create(64, buffer_fixed, 1), items = plan[1];
    for (var i = 0; i < array_length(items); i++) {
        buffer_write(buffer, items[i][0], items[i][1]);
        buffer_poke(spare, i, items[i][0], items[i][1]);
        expect(buffer_peek(spare, i, items[i][0]), items[i][1], "buffer_poke");
    }
    buffer_seek(buffer, buffer_seek_start, 0);
    for (var i = 0; i < array_length(items); i++) expect(buffer_read(buffer, items[i][0]), items[i][1], "buffer_write");
}

function bytes_of(buffer) {
    var bytes = array_create(buffer_get_size(buffer));
    for (var i = 0; i < array_length(bytes); i++) bytes[i] = buffer_peek(buffer, i, buffer_u8);
    return bytes;
}

function check_bytes(bytes) {
    var size = array_length(bytes), buffer = buffer_create(size, buffer_fixed, 1), file = file_bin_open("bytes.bin", 1);
    file_bin_rewrite(file);
    for (var i = 0; i < size; i++) {
        buffer_write(buffer, buffer_u8, bytes[i]);
        file_bin_write_byte(file, bytes[i]);
    }
    file_bin_close(file);
    file = file_bin_open("bytes.bin", 0);
    expect(file_bin_size(file), size, "file_bin_size");
    for (var i = 0; i < size; i++) expect(file_bin_read_byte(file), bytes[i], "file_bin_write_byte");
    file_bin_close(file);

    expect(bytes_of(buffer_base64_decode(buffer_base64_encode(buffer, 0, size))), bytes, "base64");
    expect(bytes_of(buffer_decompress(buffer_compress(buffer, 0, size))), bytes, "buffer_compress");
    buffer_save(buffer, "buffer.bin");
    expect(bytes_of(buffer_load("buffer.bin")), bytes, "buffer_save");
    var half = size div 2, copy = buffer_create(size, buffer_fixed, 1);
    buffer_save_ext(buffer, "tail.bin", half, size - half);
    buffer_load_ext(copy, "tail.bin", half);
    buffer_load_partial(copy, "buffer.bin", 0, half, 0);
    expect(bytes_of(copy), bytes, "buffer_save_ext");
}

function check_base64(text) {
    expect(base64_decode(base64_encode(text)), text, "base64");
}

function check_ini(entries) {
    var latest = {};
    file_delete("test.ini");
    ini_open("test.ini");
    for (var i = 0; i < array_length(entries); i++) {
        var place = entries[i][0], value = entries[i][1];
        if (is_string(value)) ini_write_string(place[0], place[1], value); else ini_write_real(place[0], place[1], value);
        latest[$ json_stringify(place)] = entries[i];
    }
    ini_close();
    ini_open("test.ini");
    struct_foreach(latest, function(_, entry) {
        var read = is_string(entry[1]) ? ini_read_string : ini_read_real;
        expect(read(entry[0][0], entry[0][1], -1), entry[1], "ini");
    });
    ini_close();
}

function check_lines(values) {
    var file = file_text_open_write("lines.txt");
    for (var i = 0; i < array_length(values); i++) {
        if (is_string(values[i])) file_text_write_string(file, values[i]); else file_text_write_real(file, values[i]);
        file_text_writeln(file);
    }
    file_text_close(file);
    file = file_text_open_read("lines.txt");
    for (var i = 0; i < array_length(values); i++) {
        expect(is_string(values[i]) ? file_text_read_string(file) : file_text_read_real(file), values[i], "line");
        file_text_readln(file);
    }
    expect(file_text_eof(file), true, "file_text_eof");
    file_text_close(file);
}

function save_text(path, text) {
    var file = file_text_open_write(path);
    file_text_write_string(file, text);
    file_text_close(file);
}

function check_csv(rows) {
    var cell = function(text) { return "\"" + string_replace_all(text, "\"", "\"\"") + "\""; }, text = "";
    for (var i = 0; i < array_length(rows); i++) text += string_join_ext(",", array_map(rows[i], cell)) + "\n";
    save_text("table.csv", text);
    var grid = load_csv("table.csv");
    for (var i = 0; i < array_length(rows); i++) expect([grid[# 0, i], grid[# 1, i]], rows[i], "row");
}

function check_zip(texts) {
    var zip = zip_create();
    for (var i = 0; i < array_length(texts); i++) {
        save_text($"in/{i}", texts[i]);
        zip_add_file(zip, $"inner/{i}", $"in/{i}");
    }
    zip_save(zip, "all.zip");
    expect(zip_unzip("all.zip", "out"), array_length(texts), "count");
    for (var i = 0; i < array_length(texts); i++) expect(sha1_file($"out/inner/{i}"), sha1_file($"in/{i}"), "contents");
}

function check_digits(number) {
    expect(int64(string(number)), number, "int64");
    expect(real(string(real(number >> 12))), real(number >> 12), "real");
}

function check_date(parts) {
    date_set_timezone(timezone_utc);
    var date = script_execute_ext(date_create_datetime, parts);
    var day = [date_get_year(date), date_get_month(date), date_get_day(date)];
    expect(array_concat(day, [date_get_hour(date), date_get_minute(date), date_get_second(date)]), parts, "date");
}

function check_clone(value) {
    expect(variable_clone(value), value, "clone");
}
