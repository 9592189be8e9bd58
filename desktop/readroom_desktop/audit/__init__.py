"""Echo audits: flags beside the text, the difference from a reference, and the lab's figures."""
