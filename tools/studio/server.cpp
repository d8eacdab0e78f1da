// landweave-studio PORT WORKER...: serves the page on loopback, and passes its requests to the command WORKER.
// It loads no plugin and no pipeline itself. `landweave studio` starts it.

#include <httplib.h>

#include <iostream>

#include "landweave/error.hpp"
#include "tools/studio/assets.hpp"
#include "tools/studio/supervisor.hpp"

namespace landweave::studio {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kUsualPort = 7420;
constexpr std::size_t kMostRequestBytes = 1 << 16;
/// cpp-httplib would compress JSON and text, which on loopback costs far more than it saves.
constexpr const char* kUncompressed = "application/octet-stream";

using HttpRequest = httplib::Request;
using HttpResponse = httplib::Response;

void refuse(HttpResponse& response, int status, const std::string& why) {
  response.status = status;
  response.set_content(why, kUncompressed);
}

/// Keeps out other sites' pages, including those that point a name of their own at this machine. Any port will do, so
/// that the studio works through a tunnel.
bool from_own_page(const HttpRequest& request) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.rfind(':'));
  return (name == kLoopback || name == "localhost") &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

/// The library bounds only a body that is plain and states its length.
bool bounded(const HttpRequest& request) {
  return !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
         (request.method == "GET" || request.has_header("Content-Length"));
}

void guard(httplib::Server& server) {
  server.set_payload_max_length(kMostRequestBytes);
  // The unread body of a refused request must never be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_default_headers({{"Content-Security-Policy",
                               "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
                               "connect-src 'self'; frame-ancestors 'none'"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([](const HttpRequest& request, HttpResponse& response) {
    if (!from_own_page(request)) {
      refuse(response, 403, "the studio answers only its own page, at 127.0.0.1 or localhost");
    } else if (!bounded(request)) {
      refuse(response, 411, "a request must state its length, and not be compressed");
    } else {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    return httplib::Server::HandlerResponse::Handled;
  });
}

void route(httplib::Server& server, Supervisor& supervisor, Watcher& watcher) {
  const auto serve = [&](const char* path, const char* content, const char* type) {
    server.Get(path, [=](const HttpRequest&, HttpResponse& response) { response.set_content(content, type); });
  };
  serve("/", kHtml, "text/html; charset=utf-8");
  serve("/studio\\.css", kStyle, "text/css; charset=utf-8");
  serve("/studio\\.js", kScript, "text/javascript; charset=utf-8");
  server.Get("/edits", [&](const HttpRequest& request, HttpResponse& response) {
    const std::uint64_t seen = std::strtoull(request.get_param_value("seen").c_str(), nullptr, 10);
    response.set_content(std::to_string(watcher.wait(seen, std::chrono::seconds(10))), kUncompressed);
  });
  server.Post("/interrupt", [&](const HttpRequest&, HttpResponse&) { supervisor.interrupt(); });
  server.Post("/ask", [&](const HttpRequest& request, HttpResponse& response) {
    try {
      response.set_content(supervisor.ask(request.body), kUncompressed);
    } catch (const Error& error) {
      refuse(response, error.status() == Status::cancelled ? 409 : 500, error.what());
    }
  });
}

/// A negative port means the usual one or, if that is taken, any; 0 means any.
int bind_port(httplib::Server& server, int port) {
  // By default the library would share a port with another studio.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&yes), sizeof(yes));
  });
  const int wanted = port < 0 ? kUsualPort : port;
  if (wanted != 0 && server.bind_to_port(kLoopback, wanted)) return wanted;
  if (const int any = port <= 0 ? server.bind_to_any_port(kLoopback) : -1; any > 0) return any;
  throw Error(Status::fault, "cannot listen on port " + std::to_string(port) + "; choose another, or leave out --port");
}

int serve(int port, std::vector<std::string> worker) {
  Watcher watcher;
  Supervisor supervisor(std::move(worker), watcher);
  httplib::Server server;
  // Each open page holds one thread while it waits for an edit.
  server.new_task_queue = [] { return new httplib::ThreadPool(32); };
  server.set_tcp_nodelay(true);
  guard(server);
  route(server, supervisor, watcher);
  const int bound = bind_port(server, port);
  std::cout << "http://" << kLoopback << ':' << bound << '/' << std::endl;
  std::cerr << "the studio is at that address until you press Ctrl+C\n";
  return server.listen_after_bind() ? 0 : static_cast<int>(Status::fault);
}

}  // namespace
}  // namespace landweave::studio

int main(int count, char** arguments) {
  try {
    if (count < 3)
      throw landweave::Error(landweave::Status::bad_input, "start the studio with `landweave studio PIPELINE`");
    return landweave::studio::serve(std::atoi(arguments[1]), {arguments + 2, arguments + count});
  } catch (const landweave::Error& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(error.status());
  }
}
