#include "coppice/procgeo/domains.h"

#include "image/image_nodes.h"
#include "modeling/image/image_sampler.h"

#ifdef COPPICE_WITH_CODECS
#include "coppice/codecs/image_file.h"
#endif

namespace coppice::modules::image {
namespace {

using namespace proc;

ImageData imageOfChannels(Size size, std::span<const Channel> channels) {
  const std::size_t count = channels.size();
  modeling::checkImageSize(size, count * sizeof(float));
  const PixelDomain pixels(size);
  std::vector<float> floats(pixels.size() * count);
  evaluateChannels(pixels, channels, [&](const Block& block) {
    for (std::size_t channel = 0; channel < count; ++channel) {
      const float* values = block.in(channel);
      float* first = floats.data() + block.begin * count + channel;
      for (std::size_t at = 0; at < block.count; ++at) {
        first[at * count] = modeling::sanitizedSample(values[at]);
      }
    }
  });
  return {size, static_cast<int>(count), Array<float>(std::move(floats))};
}

template <class T>
void declareFromFieldOf(NodeBuilder& node, const T& initial) {
  const auto value = node.input<Field<T>>("value", initial,
                                          "For each pixel, whose position and uv run from 0, 0 at "
                                          "the top left to 1, 1. NaN becomes 0.");
  const auto width = node.input<int>("width", 256, "In pixels.", {1, 65536});
  const auto height = node.input<int>("height", 256, "In pixels.", {1, 65536});
  const auto content =
      contentInput(node, "With `auto`, colours make colour, and floats and vectors make data.");
  const auto image = node.output<ImageData>("image", "Linear floats, of that kind.");
  node.run([=](Context& context) {
    const ImageKind own = std::is_same_v<T, Rgba> ? ImageKind::Colors : ImageKind::Data;
    const ImageKind kind = context[content] == ImageKind::Unspecified ? own : context[content];
    const Size size{context[width], context[height]};
    context.set(image, imageOfChannels(size, context[value].channels()).as(kind));
  });
}

void declareFromField(NodeBuilder& node) {
  const DataType& type = node.typeSetting<float>(
      "type", "A float makes a grey image, a vector three channels, and a colour four.");
  if (type.is<float>()) {
    declareFromFieldOf(node, 0.5F);
  } else if (type.is<Vec3f>()) {
    declareFromFieldOf(node, Vec3f(0.5F));
  } else if (type.is<Rgba>()) {
    declareFromFieldOf(node, Rgba(1));
  } else {
    throw Error("an image holds floats, vectors or colours, not " + type.fullName());
  }
}

template <class T>
Field<T> sampledField(const modeling::ImageSampler& sampler, const Field<Vec3f>& uv) {
  const auto kernel = [sampler](const Block& block) {
    std::array<float*, Field<T>::width> channels{};
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
      channels[channel] = block.out(channel);
    }
    sampler.sample(block.in(0), block.in(1), block.count, channels);
  };
  return Field<T>(applyKernel(kernel, {uv.channels()[0], uv.channels()[1]}, Field<T>::width));
}

void declareSample(NodeBuilder& node) {
  const auto image = node.input<ImageData>("image", "An empty one gives zeros.");
  const auto uv = uvInput(node);
  const auto wrap = wrapInput(node);
  const auto filter =
      node.choice<int>("filter", {"linear", "nearest"}, "Whether to blend between pixels.");
  const auto color =
      node.output<Field<Rgba>>("color", "A linear colour. Integers are read as sRGB.");
  const auto value =
      node.output<Field<float>>("value", "The first channel. Integers are data, from 0 to 1.");
  const auto vector = node.output<Field<Vec3f>>("vector", "Red, green and blue, read as data.");
  node.isCheap();
  node.run([=](Context& context) {
    const auto sampler = [&](ImageKind kind) {
      return modeling::ImageSampler(context[image], kind, context[wrap],
                                    context[filter] == 0 ? Filter::Linear : Filter::Nearest);
    };
    context.set(color, sampledField<Rgba>(sampler(ImageKind::Colors), context[uv]));
    context.set(value, sampledField<float>(sampler(ImageKind::Data), context[uv]));
    context.set(vector, sampledField<Vec3f>(sampler(ImageKind::Data), context[uv]));
  });
}

/// The byte whose value is nearest.
std::uint8_t nearestByte(std::span<const float, 256> values, float value) {
  std::size_t low = 0;
  for (std::size_t step = 128; step > 0; step /= 2) {
    if (value >= (values[low + step - 1] + values[low + step]) / 2) low += step;
  }
  return static_cast<std::uint8_t>(low);
}

ImageData roundedToBytes(const ImageData& image) {
  if (!image.isFloat())
    return ImageData(image.size(), image.channels(), image.bytes()).as(image.kind());
  const std::size_t channels = image.channels();
  const auto colors = modeling::byteValues(image.kind());
  const auto alphas = modeling::byteValues(ImageKind::Data);
  std::vector<std::uint8_t> bytes(image.floats().size());
  parallelFor(bytes.size(), 16384, [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
      const bool isAlpha = channels % 2 == 0 && at % channels == channels - 1;
      bytes[at] = nearestByte(isAlpha ? alphas : colors, image.floats()[at]);
    }
  });
  return ImageData(image.size(), image.channels(), Array<std::uint8_t>(std::move(bytes)))
      .as(image.kind());
}

void declareToBytes(NodeBuilder& node) {
  const auto image = node.input<ImageData>("image", "Floats are clamped. Bytes pass through.");
  const auto content = contentInput(
      node, "Colour is encoded as sRGB, and data is only scaled. `auto` suits the result's use.");
  const auto result =
      node.output<ImageData>("image", "Bytes of the same kind, which a PNG file gets as they are.");
  node.run([=](Context& context) {
    const ImageData& source = context[image];
    if (source.empty()) return;
    const auto rounded = [&](ImageKind kind) { return roundedToBytes(source.as(kind)); };
    const bool passes = context[content] == ImageKind::Unspecified && source.bits() == 8;
    context.set(result, passes ? source : filteredByKind(source, context[content], rounded));
  });
}

void declareSize(NodeBuilder& node) {
  const auto image = node.input<ImageData>("image", "The image to measure.");
  const auto width = node.output<int>("width", "In pixels.");
  const auto height = node.output<int>("height", "In pixels.");
  node.isCheap();
  node.run([=](Context& context) {
    context.set(width, context[image].size().width);
    context.set(height, context[image].size().height);
  });
}

#ifdef COPPICE_WITH_CODECS
ImageData floatsOfData(const ImageData& integers) {
  std::vector<modeling::Raster> channels(integers.channels());
  for (int channel = 0; channel < integers.channels(); ++channel) {
    channels[channel] = modeling::channelOf(integers, channel);
  }
  return modeling::imageOf(channels);
}

void declareLoad(NodeBuilder& node) {
  const auto file = node.input<File>(
      "file", "A PNG, JPEG, WebP, KTX2, GIF, TGA, BMP, Radiance HDR or OpenEXR file.");
  const auto content = contentInput(
      node, "`auto` leaves it to the file, or else to the use. `data` gives floats from 0 to 1.");
  const auto image = node.output<ImageData>("image", "Its pixels, with all their precision.");
  node.run([=](Context& context) {
    if (context[file].path.empty()) throw Error("no file is given");
    const ImageKind kind = context[content];
    ImageData read = readImage(context.inputFile(context[file]));
    if (kind != ImageKind::Unspecified) read = read.as(kind);
    context.set(image, kind == ImageKind::Data && !read.isFloat() ? floatsOfData(read) : read);
  });
}
#endif

}  // namespace

void addSourceNodes(Module& module) {
  module.node({"FromField", NodeKind::Generator, "Works out a field for each pixel of an image."},
              declareFromField);
  module.node({"Sample", NodeKind::Operator, "Reads an image as a field."}, declareSample);
  module.node({"ToBytes", NodeKind::Operator, "Rounds an image to eight bits a channel."},
              declareToBytes);
  module.node({"Size", NodeKind::Operator, "An image's width and height."}, declareSize);
#ifdef COPPICE_WITH_CODECS
  module.node({.name = "Load",
               .kind = NodeKind::Generator,
               .description = "Reads an image file.",
               .library = "libjpeg-turbo, libwebp and OpenEXR"},
              declareLoad);
#endif
}

}  // namespace coppice::modules::image
