// Makes each request when the one before it has been answered.
#event create
site = $"http://127.0.0.1:{PORT}";
headers = ds_map_create();
requests = [
    function() { http_get(site + "/moved"); },
    function() { http_post_string(site + "/form", "a=1"); },
    function() { headers[? "X-Key"] = "k"; http_request(site + "/a b", "PUT", headers, "body"); },
    function() { http_get(site + "/missing"); },
    function() { http_get_file(site + "/file", "got.txt"); },
    function() { http_get_file(site + "/missing", "got.txt"); },
    function() { headers[? "X-Key"] = "k\r\nX-Other: 1"; http_request(site, "GET", headers, ""); },
    function() { http_get(site + "/away"); },
    function() { http_get(site + "/huge"); },
    function() { show_debug_message(buffer_read(buffer_load("got.txt"), buffer_text)); game_end(); },
];
array_shift(requests)();

#event async_http
if (async_load[? "status"] == 1) exit;
show_debug_message($"{async_load[? "status"]} {async_load[? "http_status"]} [{async_load[? "result"]}]");
array_shift(requests)();
