#pragma once

/// The first character of each message between the server and its worker says what the rest is.
namespace landweave::studio::message {

// To the worker: a request of the page, as JSON.
inline constexpr char kRequest = '?';
inline constexpr char kRequestAfterEdit = '!';

// From the worker: any number of paths to watch, and then the reply.
inline constexpr char kSourceFile = 'f';
inline constexpr char kPluginPlace = 'p';
inline constexpr char kReply = '=';

}  // namespace landweave::studio::message
