"""What the workbook's notebooks share. Import the module you need: each loads little."""
