"""The `workbook` command: PDFs, code archives, the practice edition and its marking."""
