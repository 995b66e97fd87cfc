#event create
var socket = network_create_socket(network_socket_ws), text = buffer_create(1, buffer_grow, 1);
network_connect_raw(socket, "ws://127.0.0.1/chat?room=1", PORT);
buffer_write(text, buffer_string, "héllo");
network_send_raw(socket, text, buffer_tell(text), network_send_text);

#event async_network
show_debug_message([buffer_read(async_load[? "buffer"], buffer_text), async_load[? "message_type"] == network_send_text]);
game_end();
