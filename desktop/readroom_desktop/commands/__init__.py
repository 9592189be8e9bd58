"""What the menus, toolbar and shortcuts do."""
