package io.github.jcudacompat.mocked;

import static io.github.jcudacompat.kit.Collected.assertKept;
import static io.github.jcudacompat.kit.Collected.assertReleased;
import static io.github.jcudacompat.kit.Collected.handOver;
import static jcuda.driver.JCudaDriver.cuGraphAddHostNode;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.lang.ref.Reference;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUresult;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The event that tells when a destroyed executable's host function may go. */
class LastLaunchTest extends MockedBackend {
    private static final int CONTEXT = 0xC000;
    private static final int EVENT = 0xE000;

    private final CUgraphExec executable = new CUgraphExec();

    @BeforeEach
    void playOneContext() {
        when(driver.cuCtxGetCurrent(anyLong())).then(writing(0, 0, CONTEXT));
        when(driver.cuCtxGetId(anyLong(), anyLong())).then(writing(1, 0, 1));
        when(driver.cuStreamGetCtx(anyLong(), anyLong())).then(writing(1, 0, CONTEXT));
        when(driver.cuEventCreate(anyLong(), anyInt())).then(writing(0, 0, EVENT));
        when(driver.cuGraphCreate(anyLong(), anyInt())).then(writing(0, 0, 0x1000));
        when(driver.cuGraphInstantiate(anyLong(), anyLong(), anyLong())).then(writing(0, 0, 0x2000));
        when(driver.cuGraphAddHostNode(anyLong(), anyLong(), anyLong(), anyLong(), anyLong()))
                .then(writing(0, 0, 0x3000));
    }

    @Test
    void graphOfKernelsAloneNeedsNone() {
        cuGraphInstantiate(executable, newGraph(), 0);

        cuGraphLaunch(executable, null);

        verify(driver).cuGraphLaunch(0x2000, 0);
        verify(driver, never()).cuEventCreate(anyLong(), anyInt());
    }

    @Test
    void oneServesAllLaunchesAndEndsWithThem() {
        Reference<Object> data = instantiateWithCall();
        cuGraphLaunch(executable, null);
        cuGraphLaunch(executable, null);

        cuGraphExecDestroy(executable);

        assertReleased(data);
        verify(driver).cuEventCreate(anyLong(), anyInt());
        verify(driver, times(2)).cuEventRecord(EVENT, 0);
        verify(driver).cuEventDestroy_v2(EVENT);
    }

    @Test
    void unfinishedLaunchIsAskedAboutWhenTheNextGraphIsDestroyed() {
        Reference<Object> data = instantiateWithCall();
        when(driver.cuEventQuery(EVENT)).thenReturn(CUresult.CUDA_ERROR_NOT_READY);
        cuGraphLaunch(executable, null);
        cuGraphExecDestroy(executable);
        assertKept(data);
        when(driver.cuEventQuery(EVENT)).thenReturn(CUresult.CUDA_SUCCESS);

        cuGraphDestroy(newGraph());

        assertReleased(data);
        verify(driver).cuEventDestroy_v2(EVENT);
    }

    @Test
    void withoutOneTheLaunchSucceedsAndItsFunctionStays() {
        Reference<Object> data = instantiateWithCall();
        doReturn(CUresult.CUDA_ERROR_OUT_OF_MEMORY).when(driver).cuEventCreate(anyLong(), anyInt());

        assertEquals(CUresult.CUDA_SUCCESS, cuGraphLaunch(executable, null));

        cuGraphExecDestroy(executable);
        assertKept(data);
    }

    /** Returns user data that only the executable has. */
    private Reference<Object> instantiateWithCall() {
        CUgraph graph = newGraph();
        Reference<Object> data = handOver(Object::new, each -> {
            CUDA_HOST_NODE_PARAMS call = new CUDA_HOST_NODE_PARAMS();
            call.fn = same -> {};
            call.userData = each;
            cuGraphAddHostNode(new CUgraphNode(), graph, null, 0, call);
        });
        cuGraphInstantiate(executable, graph, 0);
        cuGraphDestroy(graph);
        return data;
    }

    private static CUgraph newGraph() {
        CUgraph graph = new CUgraph();
        cuGraphCreate(graph, 0);
        return graph;
    }
}
