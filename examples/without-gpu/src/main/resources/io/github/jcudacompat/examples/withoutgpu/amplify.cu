// nvcc -ptx -lineinfo amplify.cu, with the folder taken out of the line that starts with .file
extern "C" __global__ void amplify(float *samples, float gain) {
    samples[threadIdx.x] *= gain;
}
