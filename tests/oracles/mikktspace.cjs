// Reads {positions, normals, uvs} of unindexed triangles as JSON, and prints their tangents.
const { readFileSync } = require("fs");
const { generateTangents } = require("mikktspace");

const { positions, normals, uvs } = JSON.parse(readFileSync(0, "utf8"));
const tangents = generateTangents(...[positions, normals, uvs].map((v) => new Float32Array(v)));
console.log(JSON.stringify(Array.from(tangents)));
