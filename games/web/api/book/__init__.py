"""The book's routes: its figures and exports, the league, and importing past results."""

from ninja import Router

from games.web.api.book import figures, league, results

router = Router()
for module in (figures, league, results):
    router.add_router("", module.router)
