//! Listens, and answers only the explorer's own page.

use super::files::{self, Site};
use super::sessions::Sessions;
use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use caracole::{Budget, Error, Result};
use caracole_explore::{MAX_REQUEST_BYTES, Supplier};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

const PORTS_TO_TRY: u16 = 10;

/// On the loopback address only. A busy port gives way to the next few, and then to any.
pub fn listen(port: u16) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let nearby = (port..=port.saturating_add(PORTS_TO_TRY)).find_map(|port| bind(port).ok());
    nearby.map_or_else(|| bind(0), Ok).map_err(|error| Error::Failed(format!("cannot listen on any port: {error}")))
}

pub fn serve(listener: TcpListener, site: Site, supplier: Option<Supplier>, budget: &Budget) -> Result<()> {
    let engine = Router::new()
        .route("/internal/engine/{session}", post(ask).delete(close))
        .with_state(Arc::new(Sessions::new(supplier, budget)));
    let router = engine
        .fallback_service(get(files::answer).with_state(Arc::new(site)))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard));
    let run = || {
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().enable_time().build()?;
        runtime.block_on(async {
            use axum::serve::ListenerExt;
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, router).await
        })
    };
    run().map_err(|error| Error::Failed(format!("the server stopped: {error}")))
}

/// Whether a request comes from our own page. A foreign Host is another site's name pointed at this machine. The port
/// is not compared with ours, so that a tunnel may change it.
fn is_ours(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].contains(&name)
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

async fn guard(request: Request, next: Next) -> Response {
    if !is_ours(request.headers()) {
        return (StatusCode::FORBIDDEN, "This server answers only its own page, on 127.0.0.1.").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        ("cache-control", "no-cache"),
        ("x-content-type-options", "nosniff"),
        ("x-frame-options", "DENY"),
        ("cross-origin-resource-policy", "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn ask(State(sessions): State<Arc<Sessions>>, Path(id): Path<u64>, request: Bytes) -> Response {
    match sessions.ask(id, request).await {
        Some(reply) => reply.into_response(),
        None => StatusCode::NO_CONTENT.into_response(),
    }
}

async fn close(State(sessions): State<Arc<Sessions>>, Path(id): Path<u64>) {
    sessions.close(id);
}
