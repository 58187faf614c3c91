"""The editor: a page in the browser that draws, and a local server through which the real engine answers."""
