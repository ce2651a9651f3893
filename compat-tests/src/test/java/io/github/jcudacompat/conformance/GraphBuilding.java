package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.driver.JCudaDriver.cuGraphAddKernelNode;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;

import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.util.function.Consumer;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.BeforeEach;

/** The base of the tests of graphs, each of which starts with an empty graph and one zeroed {@code int}. */
abstract class GraphBuilding extends InPrimaryContext {
    CUgraph graph;
    CUdeviceptr data;

    private CUfunction add;

    @BeforeEach
    void startGraph() {
        graph = graph(blank -> cuGraphCreate(blank, 0));
        data = zeroed(Sizeof.INT);
        add = kernel(Kernels.ADD, "add");
    }

    CUgraph graph(Consumer<CUgraph> create) {
        return owned(new CUgraph(), create, JCudaDriver::cuGraphDestroy);
    }

    CUgraphExec executable(CUgraph source) {
        return owned(new CUgraphExec(), blank -> cuGraphInstantiate(blank, source, 0), JCudaDriver::cuGraphExecDestroy);
    }

    /** Launches, and returns what the {@code int} has become. */
    int run(CUgraphExec executable) {
        cuGraphLaunch(executable, stream);
        return ints(data, 1)[0];
    }

    CUDA_KERNEL_NODE_PARAMS adding(int amount) {
        CUDA_KERNEL_NODE_PARAMS launch = new CUDA_KERNEL_NODE_PARAMS();
        launch.func = add;
        launch.gridDimX = 1;
        launch.gridDimY = 1;
        launch.gridDimZ = 1;
        launch.blockDimX = 1;
        launch.blockDimY = 1;
        launch.blockDimZ = 1;
        launch.kernelParams = Pointer.to(Pointer.to(data), Kernels.value(amount));
        return launch;
    }

    CUgraphNode addKernel(CUgraph target, int amount, CUgraphNode... before) {
        return node(blank -> cuGraphAddKernelNode(blank, target, before, before.length, adding(amount)));
    }

    static CUgraphNode node(Consumer<CUgraphNode> add) {
        return filled(new CUgraphNode(), add);
    }
}
