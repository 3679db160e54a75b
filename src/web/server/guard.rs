//! Keeps other sites from using the server through the user's browser.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, header};

/// The headers of every answer.
pub(super) const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    // The next server on this port may be a newer one.
    (header::CACHE_CONTROL, "no-store"),
];

/// Why a request to a server that is `bound` to this address is refused, if it is.
pub(super) fn check(headers: &HeaderMap, bound: IpAddr) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let host = host.filter(|host| is_ours(host, bound));
    let host = host.ok_or("foreign Host: use the address that the server printed")?;
    match headers.get(header::ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => {
            Err("foreign Origin: only the server's own page may call it")
        }
        _ => Ok(()),
    }
}

/// Whoever owns a name can point it at this machine, so the only name that counts is `localhost`.
/// Any port does, since a tunnel may change it.
fn is_ours(host: &str, bound: IpAddr) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host();
    match name.trim_matches(['[', ']']).parse::<IpAddr>() {
        _ if host.contains('@') => false,
        Ok(address) => address.is_loopback() || address == bound || bound.is_unspecified(),
        Err(_) => name.eq_ignore_ascii_case("localhost"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wider_binding_admits_addresses_but_never_names() {
        let admits = |bound: &str, host| is_ours(host, bound.parse().unwrap());
        assert!(admits("127.0.0.1", "[::1]:80") && admits("127.0.0.1", "LocalHost"));
        assert!(!admits("127.0.0.1", "192.0.2.7:80") && !admits("192.0.2.8", "192.0.2.7:80"));
        assert!(admits("192.0.2.7", "192.0.2.7:80") && admits("0.0.0.0", "192.0.2.7:80"));
        for host in ["localhost.example", "127.0.0.1.example", "site.example@localhost", ""] {
            assert!(!admits("0.0.0.0", host), "{host}");
        }
    }
}
