#pragma once

namespace landweave::studio {

/// The files index.html, studio.css and studio.js of tools/studio/web.
extern const char* const kHtml;
extern const char* const kStyle;
extern const char* const kScript;

}  // namespace landweave::studio
