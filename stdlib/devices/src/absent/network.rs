//! Sockets and HTTP, which behave as on a computer that is offline.

use gimlet_project::AsyncEvent;
use gimlet_stdlib_data::asynchronous::AsyncEvents;
use gimlet_vm::{Context, Result, Value, builtin, constants};

use super::{FAILED, warn};

gimlet_vm::topic!("Networking");
gimlet_vm::needs!(game, network);

const OFFLINE: &str = "Gimlet does not use the network";

constants! {
    network_socket_tcp = 0, network_socket_udp = 1, network_socket_bluetooth = 2, network_socket_ws = 6,
    network_socket_wss = 7,

    network_type_connect = 1, network_type_disconnect = 2, network_type_data = 3,
    network_type_non_blocking_connect = 4, network_type_up = 5, network_type_up_failed = 6, network_type_down = 7,

    network_config_connect_timeout = 0, network_config_use_non_blocking_socket = 1,
    network_config_enable_reliable_udp = 2, network_config_disable_reliable_udp = 3,
    network_config_avoid_time_wait = 4,

    network_send_binary = 1, network_send_text = 2,
}

/// Would open, set up, use or close a socket. It gives a negative number.
#[builtin(
    absent,
    alias = "network_connect",
    alias = "network_connect_async",
    alias = "network_connect_raw",
    alias = "network_connect_raw_async",
    alias = "network_create_server",
    alias = "network_create_server_raw",
    alias = "network_create_socket_ext",
    alias = "network_destroy",
    alias = "network_send_broadcast",
    alias = "network_send_packet",
    alias = "network_send_raw",
    alias = "network_send_udp",
    alias = "network_send_udp_raw",
    alias = "network_set_config",
    alias = "network_set_timeout"
)]
fn network_create_socket(vm: &mut Context, _arguments: &[Value]) -> i32 {
    warn(vm, OFFLINE);
    FAILED
}

/// Would give the address of a host. It gives `""`.
#[builtin(absent)]
fn network_resolve(vm: &mut Context, _host: &str) -> String {
    warn(vm, OFFLINE);
    String::new()
}

/// Whether the game can reach the network, which it cannot.
#[builtin(absent)]
fn os_is_network_connected(_attempt: &[Value]) -> bool {
    false
}

/// Would start a request. It gives an id, and the HTTP event then reports that the request failed.
#[builtin(absent, alias = "http_get_file", alias = "http_post_string", alias = "http_request")]
fn http_get(vm: &mut Context, url: Value, _arguments: &[Value]) -> Result<i32> {
    warn(vm, OFFLINE);
    let (id, result) = (AsyncEvents::request_id(vm), vm.heap.string("")?.into());
    let load =
        [("id", id.into()), ("status", FAILED.into()), ("url", url), ("http_status", 0.into()), ("result", result)];
    AsyncEvents::post(vm, AsyncEvent::Http, &load)?;
    Ok(id)
}

/// Would change how requests are made.
#[builtin(absent, alias = "http_set_request_crossorigin")]
fn http_set_connect_timeout(vm: &mut Context, _setting: Value) {
    warn(vm, OFFLINE);
}
