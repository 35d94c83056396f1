"""The Streamlit side: links, widgets, waiting, and the component that draws a board."""
