//! The explorer's server answers only its own page, and serves only what it was given.

use crate::support::{Folder, Running};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

struct Server {
    host: String,
    _running: Running,
}

impl Server {
    fn start(folder: &Folder, words: &str) -> Server {
        let (mut running, mut address) = (folder.start(&format!("explore --no-open {words}")), String::new());
        BufReader::new(running.0.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        assert!(address.starts_with("http://127.0.0.1:"), "{address}");
        Server { host: address.split('/').nth(2).unwrap().into(), _running: running }
    }

    fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let head =
            format!("{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        // The server may hang up on a body that is too long.
        stream.write_all((head + body).as_bytes()).ok();
        stream.read_to_end(&mut reply).ok();
        let reply = String::from_utf8_lossy(&reply);
        (reply[9..12].parse().unwrap(), reply.into())
    }

    fn ask(&self, line: &str, body: &str) -> (u16, String) {
        self.send(line, &format!("Host: {}", self.host), body)
    }
}

#[test]
fn it_checks_host_origin_and_size() {
    let server = Server::start(&Folder::new(), "--port 0");
    let (engine, request, host) = ("POST /internal/engine/1", r#"{"catalogue":{}}"#, &server.host);
    assert!(server.send(engine, &format!("Host: {host}\r\nOrigin: http://{host}"), request).1.contains("two-knights"));
    for headers in
        ["Host: example.invalid".into(), "Host: 127.0.0.1.invalid:80".into(), format!("Host: {host}\r\nOrigin: null")]
    {
        assert_eq!(
            [server.send("GET /", &headers, "").0, server.send(engine, &headers, request).0],
            [403; 2],
            "{headers}"
        );
    }
    assert_eq!(server.ask(engine, &" ".repeat((2 << 20) + 1)).0, 413);
    server.ask(engine, r#"{"open":{"game":{"army":[{"piece":"knight"}]}}}"#);
    let vast = r#"{"labels":{"low":["0","0"],"columns":4000000000,"rows":4000000000}}"#;
    assert!(server.ask(engine, vast).1.contains("too many labels"));
}

#[test]
fn it_serves_no_file_that_it_was_not_given() {
    let folder = Folder::new();
    folder.ok("survey --pieces wazir --radius 20 -o atlas");
    ["secret.png", "atlas/secret.png", "atlas/games/1-secret.png"].iter().for_each(|name| folder.write(name, "secret"));
    let server = Server::start(&folder, "atlas --port 0 --explorer-url https://example.invalid/play/");
    assert!(server.ask("GET /atlas/", "").1.contains(r#"href="https://example.invalid/play/#v=3&amp;piece=wazir"#));
    assert_eq!(server.ask("GET /atlas/games/1-wazir-wazir.png", "").0, 200);
    for path in [
        "secret.png",
        "../secret.png",
        "atlas/secret.png",
        "atlas/../secret.png",
        "atlas/games/1-secret.png",
        "atlas/%2e%2e/secret.png",
    ] {
        assert_eq!(server.ask(&format!("GET /{path}"), "").0, 404, "{path}");
    }
    #[cfg(unix)]
    {
        let picture = folder.path("atlas/games/1-wazir-wazir.png");
        std::fs::remove_file(&picture)
            .and_then(|()| std::os::unix::fs::symlink(folder.path("secret.png"), picture))
            .unwrap();
        assert_eq!(server.ask("GET /atlas/games/1-wazir-wazir.png", "").0, 404);
    }
}

#[test]
fn a_surveys_proof_is_used_if_it_checks() {
    let folder = Folder::new();
    folder.ok("survey --pieces wazir --radius 150 -o atlas");
    let server = Server::start(&folder, "atlas --port 0");
    let opens_proved = |page: u8| {
        let ask = |request| server.ask(&format!("POST /internal/engine/{page}"), request).1;
        ask(r#"{"open":{"game":{"army":[{"piece":"wazir","name":"Ash"},{"piece":"wazir"}]}}}"#);
        let reply = ask(r#"{"grow":{"cells":"9","steps":1}}"#);
        assert!(reply.contains(r#""cells":"9""#), "{reply}");
        !reply.contains(r#""theorem":null"#) && reply.contains("Ash")
    };
    assert!(opens_proved(1));
    let name = "atlas/games/1-wazir-wazir-proof.json";
    let mut proof: serde_json::Value = serde_json::from_slice(&folder.read(name)).unwrap();
    proof["ranks"][0] = (proof["ranks"][0].as_u64().unwrap() + 1).into();
    folder.write(name, proof.to_string());
    assert!(!opens_proved(2));
}

#[test]
fn a_busy_port_is_no_dead_end() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = Server::start(&Folder::new(), &format!("--port {}", busy.local_addr().unwrap().port()));
    assert!(server.ask("GET /", "").1.contains("<title>Caracole"));
}

#[test]
fn two_pages_go_on_reading_a_board_while_it_is_extended() {
    let folder = Folder::new();
    folder.ok("place cycle-knights --radius 700 -o b.caracole");
    let server = Server::start(&folder, "b.caracole --port 0");
    let ask = |page: u8, request: &str| {
        let (_, reply) = server.ask(&format!("POST /internal/engine/{page}"), request);
        reply.split_once("\r\n\r\n").unwrap().1.to_owned()
    };
    let army = r#"{"piece":"knight"}"#;
    let open = format!(r#"{{"open":{{"game":{{"attacks":"previous","army":[{army},{army},{army}]}}}}}}"#);
    for page in [1, 2] {
        ask(page, &open);
        // With no steps it plays nothing, so every cell that it shows is the saved board's.
        ask(page, r#"{"grow":{"cells":"1962801","steps":0}}"#);
    }
    folder.ok("place b.caracole --radius 2000 -o b.caracole");
    for (page, x, y) in [(1, 690, 3), (2, -650, -700), (1, 5, 5)] {
        let cell = folder.json(&format!("cell cycle-knights --at {x},{y}"));
        let story = ask(page, &format!(r#"{{"cell":["{x}","{y}"]}}"#));
        assert!(story.contains(&format!(r#""{}""#, cell["move"])), "{story} is not {cell}");
    }
    assert_eq!(folder.names(""), ["b.caracole"]);
}
