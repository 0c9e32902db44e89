#include "device_option.h"

#include "coppice/render/renderer.h"

namespace coppice::cli {

Option deviceOption(std::function<void(const std::string&)> take) {
  return {"--device", "DEVICE", "cpu, gpu, gpu:N or opengl (default: a GPU if there is one)",
          [take = std::move(take)](const std::string& text) {
            try {
              validateDevice(text);
            } catch (const Error& error) {
              throw WrongUsage("'" + text + "' is not a device: " + error.cause());
            }
            take(text);
          }};
}

}  // namespace coppice::cli
