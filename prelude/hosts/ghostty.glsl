// The values of iCurrentCursorStyle and iPreviousCursorStyle.
const int CURSORSTYLE_BLOCK = 0, CURSORSTYLE_BLOCK_HOLLOW = 1, CURSORSTYLE_BAR = 2;
const int CURSORSTYLE_UNDERLINE = 3, CURSORSTYLE_LOCK = 4;
