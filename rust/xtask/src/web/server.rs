//! Serves a folder on loopback with no special headers, as itch.io and GitHub Pages do.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response};

use crate::files;

/// Serves until dropped.
pub struct Server {
    pub url: String,
    listener: Arc<tiny_http::Server>,
}

impl Server {
    /// Port 0 takes any free one.
    pub fn start(folder: &Path, port: u16) -> Result<Self> {
        let listener = tiny_http::Server::http(("127.0.0.1", port))
            .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
        let listener = Arc::new(listener);
        let (requests, names, folder) = (
            listener.clone(),
            files::list(folder, &[])?,
            folder.to_owned(),
        );
        thread::spawn(move || {
            for request in requests.incoming_requests() {
                let file = named(request.url(), &names).map(|name| folder.join(name));
                thread::spawn(move || respond(request, file));
            }
        });
        Ok(Self {
            url: format!("http://{}", listener.server_addr()),
            listener,
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.listener.unblock();
    }
}

/// A request only picks from the folder's listing, so it can reach nothing outside.
fn named<'a>(url: &str, names: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let path = url.split('?').next()?.strip_prefix('/')?;
    let path = if path.is_empty() { "index.html" } else { path };
    names.iter().find(|name| files::with_slashes(name) == path)
}

fn respond(request: Request, path: Option<PathBuf>) -> std::io::Result<()> {
    let Some(path) = path else {
        return request.respond(Response::empty(404));
    };
    let kind = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    let mut response = Response::from_file(File::open(path)?);
    if let Ok(header) = Header::from_bytes("Content-Type", kind) {
        response.add_header(header);
    }
    request.respond(response)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_listed_files_are_served() {
        let names = [PathBuf::from("index.html"), PathBuf::from("index.wasm")];
        assert_eq!(named("/?autopilot", &names), Some(&names[0]));
        assert_eq!(named("/index.wasm", &names), Some(&names[1]));
        for url in ["/../index.html", "//index.html", "/missing", ""] {
            assert_eq!(named(url, &names), None, "{url}");
        }
    }
}
