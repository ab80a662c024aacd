"""The book's routes: its figures and exports, the league, and importing past results."""
