//! Makes responses.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::{Response, StatusCode};

pub type Reply = Response<Full<Bytes>>;

pub const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub fn contents(media_type: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    reply
}

pub fn status(status: StatusCode, message: &'static str) -> Reply {
    let mut reply = contents(PLAIN_TEXT, message);
    *reply.status_mut() = status;
    reply
}
