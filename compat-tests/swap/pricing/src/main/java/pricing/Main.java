package pricing;

import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.vec.VecFloat;
import net.finmath.montecarlo.cuda.RandomVariableCuda;

/** Runs a kernel of jcuda-vec, and with an argument also one of finmath, which takes nvcc and some seconds. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Only an exit ends finmath's thread.
        try {
            System.out.println("jcuda-vec: " + squareRootOf(49));
            if (args.length > 0) {
                System.out.println("finmath: " + new RandomVariableCuda(0, new double[] {1, 3}).squared().getAverage());
            }
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static float squareRootOf(float number) {
        JCudaDriver.setExceptionsEnabled(true);
        VecFloat.init();
        float[] host = {number};
        CUdeviceptr x = new CUdeviceptr();
        JCudaDriver.cuMemAlloc(x, Sizeof.FLOAT);
        JCudaDriver.cuMemcpyHtoD(x, Pointer.to(host), Sizeof.FLOAT);
        VecFloat.sqrt(1, x, x);
        JCudaDriver.cuMemcpyDtoH(Pointer.to(host), x, Sizeof.FLOAT);
        return host[0];
    }
}
