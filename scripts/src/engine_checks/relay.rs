//! A bad network between two ports of the loopback address. Its threads end with the process.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{Read, Result, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream, UdpSocket};
use std::sync::mpsc::{Sender, channel};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

const LOOPBACK: Ipv4Addr = Ipv4Addr::LOCALHOST;
/// Each way, so a round trip gains 150 ms.
const DELAY: Duration = Duration::from_millis(75);
const ONE_LOST_IN: usize = 50;

/// Passes on what it is sent once the delay is over. `deliver` is dropped after the last.
fn delayed(mut deliver: impl FnMut(&[u8]) + Send + 'static) -> impl Fn(&[u8]) {
    let (sender, receiver): (Sender<(Instant, Vec<u8>)>, _) = channel();
    spawn(move || {
        for (sent, bytes) in receiver {
            sleep(DELAY.saturating_sub(sent.elapsed()));
            deliver(&bytes);
        }
    });
    move |bytes| drop(sender.send((Instant::now(), bytes.into())))
}

fn lossy(mut deliver: impl FnMut(&[u8]) + Send + 'static) -> impl Fn(&[u8]) {
    let mut count = 0;
    delayed(move |bytes| {
        count += 1;
        if count % ONE_LOST_IN != 0 {
            deliver(bytes);
        }
    })
}

/// Returns the port that clients use in place of the server's.
pub fn udp(server_port: u16) -> Result<u16> {
    let front = UdpSocket::bind((LOOPBACK, 0))?;
    let port = front.local_addr()?.port();
    spawn(move || -> Result<()> {
        let (mut ways, mut buffer) = (HashMap::new(), [0; 1 << 16]);
        loop {
            let (length, client) = front.recv_from(&mut buffer)?;
            let toward_server = match ways.entry(client) {
                Entry::Occupied(way) => way.into_mut(),
                Entry::Vacant(way) => {
                    let back = UdpSocket::bind((LOOPBACK, 0))?;
                    let (answers, front) = (back.try_clone()?, front.try_clone()?);
                    spawn(move || {
                        let toward_client = lossy(move |bytes| drop(front.send_to(bytes, client)));
                        while let Ok(length) = answers.recv(&mut buffer) {
                            toward_client(&buffer[..length]);
                        }
                    });
                    way.insert(lossy(move |bytes| {
                        drop(back.send_to(bytes, (LOOPBACK, server_port)))
                    }))
                }
            };
            toward_server(&buffer[..length]);
        }
    });
    Ok(port)
}

/// The same for TCP, which loses nothing.
pub fn tcp(server_port: u16) -> Result<u16> {
    let front = TcpListener::bind((LOOPBACK, 0))?;
    let port = front.local_addr()?.port();
    spawn(move || -> Result<()> {
        for client in front.incoming() {
            let (client, Ok(server)) = (client?, TcpStream::connect((LOOPBACK, server_port)))
            else {
                continue;
            };
            pipe(client.try_clone()?, server.try_clone()?)?;
            pipe(server, client)?;
        }
        Ok(())
    });
    Ok(port)
}

fn pipe(mut from: TcpStream, mut to: TcpStream) -> Result<()> {
    to.set_nodelay(true)?;
    spawn(move || {
        let forward = delayed(move |bytes| {
            let _ =
                if bytes.is_empty() { to.shutdown(Shutdown::Both) } else { to.write_all(bytes) };
        });
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            forward(&buffer[..length]);
        }
        forward(&[]);
    });
    Ok(())
}
