slug: demo
version: "1.0.0"
publisher: &owner pat
archive_url: https://example.com/demo-1.0.0.zip
sha256: '35c73dda9636d1b0c03ce01ab615832fddbbe01932fdb515a7a7cc6cb31ce2b5'
