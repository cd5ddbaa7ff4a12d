//! Stands between browsers and tiny_http, which cannot bear idle connections: each takes a worker
//! that a request may be queued for, and too many abort the process. So the library sees a
//! connection only once its request is whole, and sees only so many at a time.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use super::seats::Seats;

/// Each takes up to four file descriptors, of which macOS allows 256.
const MOST_CONNECTIONS: usize = 40;
/// In bytes.
const LONGEST_HEAD: usize = 64 * 1024;
/// How long a browser may take to send its request, or to take a piece of the answer.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long it may take over its request while others wait for a seat.
const PATIENCE_IN_A_CROWD: Duration = Duration::from_millis(100);
const PAUSE: Duration = Duration::from_millis(5);

/// Passes each request on to the server at `inner`, for as long as the process runs.
pub fn run(listener: &TcpListener, inner: SocketAddr) {
    let seats = Seats::new(MOST_CONNECTIONS);
    loop {
        let admit = |seat| Some((seat, listener.accept().ok()?.0));
        let Some((seat, browser)) = seats.take().and_then(admit) else {
            thread::sleep(PAUSE);
            continue;
        };
        let seats = seats.clone();
        // Without a thread, or on any failure, the connection closes.
        let _ = thread::Builder::new().spawn(move || {
            let _seat = seat;
            read_head(&browser, &seats).and_then(|head| relay(&head, &browser, inner))
        });
    }
}

fn read_head(mut browser: &TcpStream, seats: &Seats) -> io::Result<Vec<u8>> {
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
        let patience = match seats.are_all_taken() {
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
