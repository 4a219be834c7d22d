// This file only declares the type: the build replaces it with the bundled text of style.css.

export const STYLES = "";
