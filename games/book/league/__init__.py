"""The league: points for places, nights, seasons and teams."""
