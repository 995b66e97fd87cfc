//! The server of `gimlet run --web`, which only this computer can reach.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::Site;
use super::site::PAGE;
use crate::cli::terminal;

const LONGEST_REQUEST: u64 = 64 << 10;
/// How long a browser may keep a connection waiting.
const TIMEOUT: Duration = Duration::from_secs(30);

/// Serves until the process is ended. Each time that the page is loaded, `pack` makes the site again.
pub fn serve(port: u16, first: Site, pack: impl Fn() -> Option<Site>) -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    terminal::say(&format!("Play at http://{}/ and reload to see your edits. Ctrl-C stops.", listener.local_addr()?));
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        // A browser opens connections that it may never use, so each is read on a thread of its own.
        for stream in listener.incoming().flatten() {
            let sender = sender.clone();
            thread::spawn(move || read_request(&stream).map(|name| sender.send((name, stream))));
        }
    });
    let mut site = Some(first);
    for (name, stream) in requests {
        if name == PAGE {
            site = pack();
        }
        // The browser may have gone.
        let _ = match site.as_ref().map(|site| site.file(&name)) {
            Some(Some(bytes)) => respond(stream, "200 OK", media_type(&name), bytes),
            Some(None) => respond(stream, "404 Not Found", "text/plain", b"There is no such file."),
            None => {
                respond(stream, "500 Internal Server Error", "text/plain", b"The game has errors: see the terminal.")
            }
        };
    }
    Ok(())
}

/// The name of the file that is asked for. A request under any other host's name is from another site's page.
fn read_request(stream: &TcpStream) -> Option<String> {
    stream.set_read_timeout(Some(TIMEOUT)).ok()?;
    let lines = BufReader::new(stream.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let mut headers = head.iter().filter_map(|line| line.split_once(':'));
    let (_, host) = headers.find(|(name, _)| name.eq_ignore_ascii_case("host"))?;
    let is_local = matches!(host.trim().split(':').next(), Some("127.0.0.1" | "localhost"));
    let name = head.first()?.strip_prefix("GET /")?.split([' ', '?']).next()?;
    is_local.then(|| if name.is_empty() { PAGE } else { name }.to_owned())
}

fn respond(mut stream: TcpStream, status: &str, media_type: &str, body: &[u8]) -> io::Result<()> {
    stream.set_write_timeout(Some(TIMEOUT))?;
    let headers = format!("Content-Type: {media_type}\r\nContent-Length: {}\r\nCache-Control: no-store", body.len());
    stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\nConnection: close\r\n\r\n").as_bytes())?;
    stream.write_all(body)
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}
