"""From a file's bytes to audited lists. Nothing here touches the database."""
