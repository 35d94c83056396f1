from tsne_core.lessons import sizes
from tsne_core.ui.lesson import lesson_page

with lesson_page(sizes.LESSON) as page:
    pass
