//! Tables, curves and the HTML page.
