// Lets ui/browser/stand_ins/cv2 call OpenCV's own build for browsers. Each has a memory of its own,
// so arrays are copied to and fro.

import { importScript } from "./parts.js";

async function start(files) {
  const { default: create } = await importScript(files.get("opencv.mjs"));
  const code = await WebAssembly.compile(files.get("opencv.wasm"));
  files.clear();
  // It is wrapped, since it has a `then` of its own that would make `await` loop for ever.
  return new Promise((resolve, reject) => {
    const cv = {
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(code, imports).then(receive).catch(reject);
        return {};
      },
      onRuntimeInitialized: () => resolve({ cv }),
    };
    create(cv);
  });
}

export async function bindOpenCV(files, heap) {
  const { cv } = await start(files);

  function argument(given, owned, outputs) {
    if (given?.output) {
      outputs.push(new cv.Mat());
      owned.push(outputs.at(-1));
      return outputs.at(-1);
    }
    if (given?.array) {
      const [pointer, rows, columns, type] = given.array;
      const mat = new cv.Mat(rows, columns, type);
      owned.push(mat);
      mat.data.set(heap().subarray(pointer, pointer + mat.data.length));
      return mat;
    }
    return given;
  }

  // The functions that opencv.js has only as classes.
  const own = {
    detectMarkers(image, codes, side, mostCorrected, options, corners, ids) {
      const dictionary = new cv.aruco_Dictionary(codes, side, mostCorrected);
      const parameters = Object.assign(new cv.aruco_DetectorParameters(), options);
      const refinement = new cv.aruco_RefineParameters(10, 3, true);
      const detector = new cv.aruco_ArucoDetector(dictionary, parameters, refinement);
      const quads = new cv.MatVector();
      try {
        detector.detectMarkers(image, quads, ids);
        if (quads.size()) cv.vconcat(quads, corners);
      } finally {
        for (const one of [dictionary, parameters, refinement, detector, quads]) one.delete();
      }
    },
  };

  return {
    /** Calls a function. Each array that it gives is copied to where `allocate` says. */
    callOpenCV(name, given, allocate) {
      const [owned, outputs] = [[], []];
      try {
        const values = JSON.parse(given).map((one) => argument(one, owned, outputs));
        const result = (own[name] ?? cv[name])(...values);
        if (result instanceof cv.Mat) {
          owned.push(result);
          outputs.push(result);
        }
        for (const mat of outputs) {
          const pointer = allocate(mat.rows, mat.cols, mat.type());
          heap().set(mat.data, pointer);
        }
        return typeof result === "number" ? result : undefined;
      } catch (error) {
        throw typeof error === "number" ? new Error(cv.exceptionFromPtr(error).msg) : error;
      } finally {
        for (const mat of owned) mat.delete();
      }
    },
  };
}
