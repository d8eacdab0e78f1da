# Writes the page's three files into the C++ source OUTPUT.
file(READ "${CMAKE_CURRENT_LIST_DIR}/web/index.html" html)
file(READ "${CMAKE_CURRENT_LIST_DIR}/web/studio.css" style)
file(READ "${CMAKE_CURRENT_LIST_DIR}/web/studio.js" script)
file(WRITE "${OUTPUT}" "#include \"tools/studio/assets.hpp\"
namespace landweave::studio {
const char* const kHtml = R\"asset(${html})asset\";
const char* const kStyle = R\"asset(${style})asset\";
const char* const kScript = R\"asset(${script})asset\";
}
")
