"""Navigation and start-up. Run it with `streamlit run app.py` or `tsne-pitfalls`."""

import streamlit as st

from tsne_core.lessons import COURSE, all_lessons
from tsne_core.ui import site, startup


def main() -> None:
    site.dress()
    pages = {"": [site.page("home", "Home"), site.page("playground", "Playground")]}
    for lesson in all_lessons():
        pages.setdefault(lesson.part, []).append(site.page(lesson.slug, lesson.title))
    pages[COURSE].append(site.page("reproduce", "The article, reproduced"))
    pages[""].append(site.page("your-data", "Your data"))
    chosen = st.navigation(pages, position="top")
    startup.wait_until_ready()
    chosen.run()


app = st.App(main, lifespan=startup.lifespan, routes=site.routes())
