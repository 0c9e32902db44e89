/* Geometry, materials and images as plain arrays, for C. Link coppice::procgeo, and see
 * coppice/proc/c_api.h for the rules. What is read belongs to its value, and lasts until that is
 * changed or freed. What is given is copied. Y is up. */
#pragma once

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>
#include <stdint.h>

#include "coppice/proc/c_api.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  CoppiceImageUnspecified, /**< Data wherever data is needed, and otherwise colour. */
  CoppiceImageColor,       /**< Integers are sRGB, and floats are linear. */
  CoppiceImageData         /**< Heights, normals or masks, which no curve may change. */
} CoppiceImageKind;

/** Rows from the top. */
typedef struct {
  int width;
  int height;
  int channels;         /**< Grey; grey and alpha; RGB; or RGBA. */
  const uint8_t* bytes; /**< One of these two is null. */
  const float* floats;
  const uint16_t* words; /**< Null unless it has 16 bits, of which `bytes` are then a rounding. */
  CoppiceImageKind kind;
} CoppiceImage;

typedef enum {
  CoppiceBaseColorMap,
  CoppiceMetallicRoughnessMap, /**< Roughness in green, metalness in blue. */
  CoppiceNormalMap,
  CoppiceOcclusionMap,
  CoppiceEmissiveMap
} CoppiceTextureSlot;

typedef enum { CoppiceAlphaOpaque, CoppiceAlphaMask, CoppiceAlphaBlend } CoppiceAlphaMode;

/** glTF's metallic-roughness material. */
typedef struct {
  const char* name;
  float baseColor[4];
  float metallic;
  float roughness;
  float emissive[3];
  float normalScale;
  CoppiceAlphaMode alphaMode;
  float alphaCutoff;
  int doubleSided;
  int unlit;
  const CoppiceImage* maps[5]; /**< By CoppiceTextureSlot. Each may be null. */
  float uvMatrices[5][6];      /**< u' = m[0] u + m[2] v + m[4], and v' = m[1] u + m[3] v + m[5]. */
} CoppiceMaterial;

/** The triangles of one material, ready to be drawn. An array that it lacks is null. */
typedef struct {
  size_t vertexCount;
  const float* positions; /**< x, y, z. */
  const float* normals;
  const float* tangents; /**< x, y, z, and the side of the bitangent. */
  const float* colors;   /**< Linear r, g, b, a. */
  const float* uvs;
  size_t triangleCount;
  const uint32_t* triangles;
  const CoppiceMaterial* material;
} CoppiceMesh;

/** It scales, then rotates, then translates. */
typedef struct {
  double translation[3];
  float rotation[4]; /**< x, y, z, w. */
  float scale[3];
} CoppiceInstance;

typedef enum { CoppicePointLight, CoppiceSpotLight, CoppiceSunLight } CoppiceLightKind;

typedef struct {
  CoppiceLightKind kind;
  float position[3];
  float direction[3];
  float color[3];
  float intensity;
  float innerAngle;
  float outerAngle;
  int castsShadows;
} CoppiceLight;

typedef struct {
  const char* name;
  double origin[3]; /**< What every position and translation here is relative to. */

  size_t vertexCount; /**< The polygons. */
  const float* vertices;
  size_t faceCount;
  const uint32_t* faceStarts; /**< Each face's first corner, and then the number of corners. */
  const uint32_t* corners;
  size_t edgeCount; /**< Pairs of vertices, only while there are attributes on edges. */
  const uint32_t* edges;

  size_t curvePointCount;
  const float* curvePoints;
  size_t curveCount;
  const uint32_t* curveStarts; /**< Like faceStarts. */
  const uint8_t* curvesClosed;

  size_t pointCount; /**< The loose points. */
  const float* points;

  size_t instanceCount;
  const CoppiceInstance* instances;
  const uint32_t* picks; /**< For each instance, its item of the kit. */

  /** If not 0, the kit is one thing's levels of detail, finest first, and each instance picks the
   * first. A level is shown while the thing's diagonal spans at least its size in pixels. */
  size_t levelCount;
  const float* levelSizes;
} CoppiceGeometry;

typedef enum {
  CoppiceVertices,
  CoppiceEdges,
  CoppiceFaces,
  CoppiceCorners,
  CoppiceCurvePoints,
  CoppiceCurves,
  CoppicePoints,
  CoppiceInstances
} CoppiceElements;

/** A float, an int32_t, a uint8_t, three floats or four floats for each element. */
typedef enum {
  CoppiceFloats,
  CoppiceIntegers,
  CoppiceBooleans,
  CoppiceVectors,
  CoppiceColors
} CoppiceAttributeType;

typedef struct {
  const char* name;
  CoppiceElements elements;
  CoppiceAttributeType type;
  size_t count;
  const void* values;
} CoppiceAttribute;

const CoppiceGeometry* coppiceValueGeometry(const CoppiceValue* value);
const CoppiceMaterial* coppiceValueMaterial(const CoppiceValue* value);
const CoppiceImage* coppiceValueImage(const CoppiceValue* value);

/** The polygons as triangles, which are made when they are first asked for. */
const CoppiceMesh* coppiceGeometryMesh(const CoppiceGeometry* geometry, size_t index);
const CoppiceGeometry* coppiceGeometryItem(const CoppiceGeometry* geometry, size_t index);
const CoppiceAttribute* coppiceGeometryAttribute(const CoppiceGeometry* geometry, size_t index);
/** What the faces' integer attribute "material" counts in. */
const CoppiceMaterial* coppiceGeometryMaterial(const CoppiceGeometry* geometry, size_t index);
const CoppiceLight* coppiceGeometryLight(const CoppiceGeometry* geometry, size_t index);

/** Four floats for each instance, which multiply the colours of all that it shows. Null if all are
 * white. */
const float* coppiceGeometryInstanceTints(const CoppiceGeometry* geometry);

/** The second set of coordinates, and a map that uses it and so is not among the material's `maps`.
 * Its matrix is in `uvMatrices`. Each is null if there is none. */
const float* coppiceMeshSecondUvs(const CoppiceMesh* mesh);
const CoppiceImage* coppiceMaterialSecondUvMap(const CoppiceMaterial* material,
                                               CoppiceTextureSlot slot);

/* Values for a run's inputs. Free them with coppiceValueFree. A call that would leave geometry
 * invalid fails and changes nothing, and setting a part drops that part's attributes. */

/** Give either bytes or floats. */
CoppiceValue* coppiceImageNew(int width, int height, int channels, const uint8_t* bytes,
                              const float* floats);
/** Of 16 bits. One channel is data, and all else is unspecified. */
CoppiceValue* coppiceImageNew16(int width, int height, int channels, const uint16_t* words);
int coppiceImageSetKind(CoppiceValue* image, CoppiceImageKind kind);
CoppiceValue* coppiceMaterialNew(const char* name, const float baseColor[4], float metallic,
                                 float roughness);
int coppiceMaterialSetMap(CoppiceValue* material, CoppiceTextureSlot slot,
                          const CoppiceValue* image);

/** `origin` may be null. */
CoppiceValue* coppiceGeometryNew(const char* name, const double origin[3]);
/** Without `faceStarts`, all faces are triangles. */
int coppiceGeometrySetFaces(CoppiceValue* geometry, const float* vertices, size_t vertexCount,
                            const uint32_t* corners, const uint32_t* faceStarts, size_t faceCount);
int coppiceGeometrySetCurves(CoppiceValue* geometry, const float* points, const uint32_t* starts,
                             const uint8_t* closed, size_t curveCount);
int coppiceGeometrySetPoints(CoppiceValue* geometry, const float* points, size_t count);
int coppiceGeometryAddItem(CoppiceValue* geometry, const CoppiceValue* item);
int coppiceGeometrySetInstances(CoppiceValue* geometry, const CoppiceInstance* instances,
                                const uint32_t* picks, size_t count);
/** After the items and the instances: makes the kit levels of detail. */
int coppiceGeometrySetLevels(CoppiceValue* geometry, const float* sizes, size_t count);
int coppiceGeometryAddMaterial(CoppiceValue* geometry, const CoppiceValue* material);
/** Not on edges. */
int coppiceGeometrySetAttribute(CoppiceValue* geometry, const char* name, CoppiceElements elements,
                                CoppiceAttributeType type, const void* values, size_t count);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */
