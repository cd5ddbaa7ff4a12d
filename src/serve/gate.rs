//! Stands between browsers and tiny_http, which cannot bear idle connections: each takes a worker
//! that a request may be queued for, and too many abort the process. So the library sees a
//! connection only once its request is whole, and sees only so many at a time.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use super::seats::Seats;

/// A connection takes one file descriptor, and three more while it is relayed. macOS allows 256.
const MOST_CONNECTIONS: usize = 100;
const MOST_RELAYED: usize = 28;
/// In bytes.
const LONGEST_HEAD: usize = 64 * 1024;
/// How long a browser may take to send its request, or to take a piece of the answer.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long it may take over its request while others wait for a seat.
const PATIENCE_IN_A_CROWD: Duration = Duration::from_millis(250);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(20);

/// Passes each request on to the server at `inner`, for as long as the process runs.
pub fn run(listener: &TcpListener, inner: SocketAddr) {
    let connections = Seats::new(MOST_CONNECTIONS);
    let relays = Seats::new(MOST_RELAYED);
    loop {
        let Ok((browser, _)) = listener.accept() else {
            thread::sleep(PAUSE_AFTER_FAILURE);
            continue;
        };
        let seat = connections.wait_for_one();
        let (connections, relays) = (connections.clone(), relays.clone());
        // Without a thread, or on any failure, the connection closes.
        let _ = thread::Builder::new().spawn(move || {
            let _connection = seat;
            let head = read_head(&browser, &connections)?;
            let _relay = relays.wait_for_one();
            relay(&head, &browser, inner)
        });
    }
}

fn read_head(mut browser: &TcpStream, connections: &Seats) -> io::Result<Vec<u8>> {
    let started = Instant::now();
    browser.set_read_timeout(Some(PATIENCE_IN_A_CROWD))?;
    let mut head = Vec::new();
    let mut piece = [0; 8 * 1024];
    loop {
        match browser.read(&mut piece) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => head.extend(&piece[..count]),
            Err(error) if is_silence(&error) => {}
            Err(error) => return Err(error),
        }
        if memchr::memmem::find(&head, b"\r\n\r\n").is_some() {
            return Ok(head);
        }
        let patience = match connections.lacked_within(PATIENCE_IN_A_CROWD) {
            true => PATIENCE_IN_A_CROWD,
            false => PATIENCE,
        };
        if started.elapsed() >= patience || head.len() > LONGEST_HEAD {
            return Err(ErrorKind::TimedOut.into());
        }
    }
}

fn is_silence(error: &io::Error) -> bool {
    use ErrorKind::{Interrupted, TimedOut, WouldBlock};
    matches!(error.kind(), WouldBlock | TimedOut | Interrupted)
}

fn relay(head: &[u8], mut browser: &TcpStream, inner: SocketAddr) -> io::Result<()> {
    let mut server = TcpStream::connect(inner)?;
    server.write_all(head)?;
    // This frees the library's worker, which would wait for a second request.
    server.shutdown(Shutdown::Write)?;
    browser.set_nodelay(true)?;
    browser.set_write_timeout(Some(PATIENCE))?;
    io::copy(&mut server, &mut browser).map(drop)
}
