"""Who is at the browser, and what the server holds for them."""
