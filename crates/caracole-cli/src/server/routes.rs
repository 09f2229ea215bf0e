//! Listens, and answers only the explorer's own page.

use super::files::{self, Site};
use super::reply::{self, Reply};
use super::sessions::Sessions;
use caracole::{Budget, Error, Result};
use caracole_explore::{MAX_REQUEST_BYTES, Supplier};
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::TokioIo;
use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

const PORTS_TO_TRY: u16 = 10;
/// After a connection could not be accepted, as when there are too many open files.
const PAUSE: Duration = Duration::from_millis(100);

struct Server {
    site: Site,
    sessions: Sessions,
}

/// On the loopback address only. A busy port gives way to the next few, and then to any.
pub fn listen(port: u16) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let nearby = (port..=port.saturating_add(PORTS_TO_TRY)).find_map(|port| bind(port).ok());
    nearby.map_or_else(|| bind(0), Ok).map_err(|error| Error::failed("cannot listen on any port").because(error))
}

pub fn serve(listener: TcpListener, site: Site, supplier: Option<Supplier>, budget: &Budget) -> Result<()> {
    let server = Arc::new(Server { site, sessions: Sessions::new(supplier, budget) });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().enable_time().build();
    let outcome = runtime.and_then(|runtime| runtime.block_on(accept(listener, server)));
    outcome.map_err(|error| Error::failed("the server stopped").because(error))
}

async fn accept(listener: TcpListener, server: Arc<Server>) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE).await;
            continue;
        };
        // Without this, a small reply is only slower.
        stream.set_nodelay(true).ok();
        let server = server.clone();
        let service = service_fn(move |request| guard(server.clone(), request));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

/// Whether a request comes from our own page. A foreign Host is another site's name pointed at this machine. The port
/// is not compared with ours, so that a tunnel may change it.
fn is_ours(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].contains(&name)
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

async fn guard(server: Arc<Server>, request: Request<Incoming>) -> Result<Reply, Infallible> {
    let mut reply = match is_ours(request.headers()) {
        true => route(&server, request).await,
        false => reply::status(StatusCode::FORBIDDEN, "This server answers only its own page, on 127.0.0.1."),
    };
    for (name, value) in [
        ("cache-control", "no-cache"),
        ("x-content-type-options", "nosniff"),
        ("x-frame-options", "DENY"),
        ("cross-origin-resource-policy", "same-origin"),
    ] {
        reply.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(reply)
}

async fn route(server: &Server, request: Request<Incoming>) -> Reply {
    let path = request.uri().path();
    let session = path.strip_prefix("/internal/engine/").and_then(|id| id.parse().ok());
    match (request.method(), session) {
        (&Method::POST, Some(id)) => ask(&server.sessions, id, request.into_body()).await,
        (&Method::GET, Some(id)) => reply::contents("application/json", server.sessions.cells_done(id).to_string()),
        (&Method::DELETE, Some(id)) => {
            server.sessions.close(id);
            reply::status(StatusCode::OK, "")
        }
        (&Method::GET | &Method::HEAD, None) => files::answer(&server.site, path),
        _ => reply::status(StatusCode::METHOD_NOT_ALLOWED, ""),
    }
}

async fn ask(sessions: &Sessions, id: u64, body: Incoming) -> Reply {
    // If it failed because the page has gone, nobody reads this.
    let Ok(request) = Limited::new(body, MAX_REQUEST_BYTES).collect().await else {
        return reply::status(StatusCode::PAYLOAD_TOO_LARGE, "The request is too large.");
    };
    match sessions.ask(id, request.to_bytes()).await {
        Some(answer) => reply::contents("application/octet-stream", answer),
        None => reply::status(StatusCode::NO_CONTENT, ""),
    }
}
