"""What makes a fit fast. With none of it, SMO would reach the same optimum, only later."""
