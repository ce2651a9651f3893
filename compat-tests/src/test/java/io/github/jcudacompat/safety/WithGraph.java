package io.github.jcudacompat.safety;

import static io.github.jcudacompat.kit.Collected.assertKept;
import static io.github.jcudacompat.kit.Collected.assertReleased;
import static io.github.jcudacompat.kit.Collected.handOver;
import static jcuda.driver.JCudaDriver.cuGraphAddHostNode;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import jcuda.Pointer;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmemorytype;
import org.junit.jupiter.api.BeforeEach;

/** The base of the tests of what a graph keeps alive. */
abstract class WithGraph extends InOwnContext {
    final CUgraph graph = new CUgraph();
    final CUgraphNode node = new CUgraphNode();
    final CUgraphExec executable = new CUgraphExec();

    /** The user data of the host functions that have run, as text. */
    final List<String> runs = new CopyOnWriteArrayList<>();

    @BeforeEach
    void createGraph() {
        cuGraphCreate(graph, 0);
    }

    /** Returns the user data of a host function that the code is given. */
    Reference<Object> handOverCall(String name, Consumer<CUDA_HOST_NODE_PARAMS> code) {
        return handOver(() -> new StringBuilder(name), data -> {
            CUDA_HOST_NODE_PARAMS call = new CUDA_HOST_NODE_PARAMS();
            call.fn = same -> runs.add(same.toString());
            call.userData = data;
            code.accept(call);
        });
    }

    /** Makes {@link #node} a new host node, and returns its user data. */
    Reference<Object> addCall(CUgraph target, String name) {
        return handOverCall(name, call -> cuGraphAddHostNode(node, target, null, 0, call));
    }

    /** Returns a buffer that starts with the value, and whose upload the code is given. */
    Reference<ByteBuffer> handOverUpload(int value, Consumer<CUDA_MEMCPY3D> code) {
        return handOver(() -> bufferOf(value), source -> {
            CUDA_MEMCPY3D copy = new CUDA_MEMCPY3D();
            copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
            copy.srcHost = Pointer.to(source);
            copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
            copy.dstDevice = memory;
            copy.WidthInBytes = BYTES;
            copy.Height = 1;
            copy.Depth = 1;
            code.accept(copy);
        });
    }

    /** Destroys the graph, and sees that its executable alone keeps the object for one more launch. */
    void assertLastsAsLongAsTheExecutable(Reference<?> held) {
        cuGraphDestroy(graph);
        assertKept(held);
        cuGraphLaunch(executable, stream);
        cuStreamSynchronize(stream);
        cuGraphExecDestroy(executable);
        assertReleased(held);
    }

    static CUgraph newGraph() {
        CUgraph made = new CUgraph();
        cuGraphCreate(made, 0);
        return made;
    }
}
