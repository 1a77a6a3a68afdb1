//! `hallset serve`.

mod actions;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, Query, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use hallset::status::ExitStatus;
use hallset::{Cancel, Limits};
use tokio::net::TcpListener;

use crate::web;

const MOST_BYTES: usize = 8 << 20;
const GRACE: Duration = Duration::from_secs(1);
const SCRIPT: &str = "text/javascript; charset=utf-8";
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'";

/// Open a page on this computer that shows the matching and the patterns at work
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hallset serve\n  hallset serve --port 0 --time-limit 120")]
pub struct ServeArgs {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8081)]
    port: u16,

    /// Give up on a request after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = hallset::api::seconds)]
    time_limit: Duration,
}

pub fn run(args: ServeArgs) -> Result<ExitStatus, String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let served = runtime.and_then(|runtime| runtime.block_on(serve(&args)));
    served.map(|()| ExitStatus::Answered).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => {
            format!("port {} is in use; choose another with --port, or any free one with --port 0", args.port)
        }
        _ => format!("cannot serve on port {}: {error}", args.port),
    })
}

async fn serve(args: &ServeArgs) -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await?;
    let address = listener.local_addr()?;
    let mut routes = Router::new();
    for &(name, text) in web::STEPPER_SCRIPTS.iter().chain(web::APP_SCRIPTS) {
        routes = routes.route(&format!("/{name}"), get(([(header::CONTENT_TYPE, SCRIPT)], text)));
    }
    let routes = routes
        .route("/", get(Html(web::APP)))
        .route("/page.css", get(([(header::CONTENT_TYPE, "text/css")], web::STYLE)))
        .route("/api/{action}", post(act))
        .fallback((StatusCode::NOT_FOUND, "there is no such page"))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(address.port(), guard))
        .with_state(args.time_limit);
    writeln!(io::stdout(), "http://{address}/")?;
    writeln!(io::stderr(), "Open that address in a browser. Ctrl-C stops the server.")?;
    axum::serve(listener, routes).await
}

/// Other sites can reach loopback through a visitor's browser, by a form or by a name of their own.
fn is_from_own_page(headers: &HeaderMap, port: u16) -> bool {
    let is_own = |host: &str| {
        let (name, own_port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && own_port == port.to_string()
    };
    let field = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    field(header::HOST).is_some_and(is_own)
        && field(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_own))
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match is_from_own_page(request.headers(), port) {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, format!("this server answers only its own page, at http://127.0.0.1:{port}/"))
            .into_response(),
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn act(
    State(time): State<Duration>,
    Path(action): Path<String>,
    Query(query): Query<BTreeMap<String, String>>,
    body: Result<Bytes, BytesRejection>,
) -> Result<impl IntoResponse, (StatusCode, String)> {
    let too_large = || format!("the page takes up to {} MiB at once", MOST_BYTES >> 20);
    let body = body.map_err(|refusal| match refusal.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => (status, too_large()),
        status => (status, refusal.body_text()),
    })?;
    let limits = Limits { time: Some(time), cancel: Cancel::new() };
    // The server drops a request's future when its connection closes, and this then stops the work.
    let until_dropped = scopeguard::guard(limits.cancel.clone(), |cancel| cancel.cancel());
    let work = move || actions::answer(&action, query, &body, limits).map(|reply| reply.to_string());
    // The limit is for each solve, and a request may make several.
    let mut task = tokio::task::spawn_blocking(work);
    let outcome = match tokio::time::timeout(time.saturating_add(GRACE), &mut task).await {
        Ok(outcome) => outcome,
        Err(_) => {
            drop(until_dropped);
            task.await
        }
    };
    match outcome {
        Ok(Ok(reply)) => Ok(([(header::CONTENT_TYPE, "application/json")], reply)),
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, error.to_string())),
        Err(_) => Err((StatusCode::INTERNAL_SERVER_ERROR, "the request failed, which is a bug in Hallset".into())),
    }
}
