"""The network as an ONNX graph, for a few passages end to end. `network.py` is the same network in torch."""

from ordering.methods.accurate.inputs import layer_names, without_copies
from ordering.pretrained.bert import Shape, Weights
from ordering.pretrained.runtime import quantize
from ordering.pretrained.session import build_graph

_EMBEDDINGS = """
    word = Gather(words, tokens)
    position = Gather(positions, token_positions)
    type = Gather(types, token_types)
    summed = Sum(word, position, type)
    narrow = {norm}(summed, embedding_norm_weight, embedding_norm_bias)
    embedded = Gemm<transB = 1>(narrow, widen_weight, widen_bias)
"""

_START = """
<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>
accurate (int64[T] tokens, int64[T] token_types, int64[T] token_positions, float[T, T] mask, float[N, T] members,
          int64[N] starts, int64[N] summaries, int64[N, N] offsets, float[N, N] pair_offsets)
    => (float[N, N] precedes, float[N, N] follows, float[N, N] together, float[N] first, float[N] last)
<int64[1] axis0 = {{0}}, int64[1] axis1 = {{1}}, int64[3] by_head = {{0, {heads}, -1}}, int64[2] rows = {{0, -1}},
 int64 zero = {{0}}, int64 one = {{1}}, int64 two = {{2}}, float reach = {{40.0}},
 float least_peak = {{0.5}}, float least_look = {{0.001}}, float three = {{3.0}}, float half = {{0.5}}>
{{
    counts = ReduceSum(members, axis1)
    shares = Div(members, counts)
    member_columns = Transpose(members)
"""

# A product in eight bits. A few tokens' states are far larger than the others', and one scale for all would round
# the others away. So each token is first divided by its own peak.
_PRODUCT = """
    {y}_level = Div({x}, {y}_peak)
    {y}_product = com.microsoft.DynamicQuantizeMatMul({y}_level, {w}_weight, {w}_scale)
    {y} = Mul({y}_product, {y}_peak)
"""
_PEAK = """
    {y}_sizes = Abs({x})
    {y}_peak = ReduceMax<axes = [1]>({y}_sizes)
"""
_POSITIVE_PEAK = """
    {y}_highest = ReduceMax<axes = [1]>({x})
    {y}_peak = Max({y}_highest, least_peak)
"""

# {r} is the repeat's name, and {l} that of the layer whose weights it uses.
# Matches far below a token's best are raised, or their shares would be subnormal, which slows Intel's processors.
_ATTENTION = """
    {r}_biased = Add({r}_attend, {l}_attend_bias)
    {r}_q, {r}_k, {r}_v = Split<axis = 1>({r}_biased)
    {r}_q3 = Reshape({r}_q, by_head)
    {r}_k3 = Reshape({r}_k, by_head)
    {r}_v3 = Reshape({r}_v, by_head)
    {r}_queries = Transpose<perm = [1, 0, 2]>({r}_q3)
    {r}_keys = Transpose<perm = [1, 0, 2]>({r}_k3)
    {r}_values = Transpose<perm = [1, 0, 2]>({r}_v3)
    {r}_matches = com.microsoft.FusedMatMul<transB = 1, alpha = {scale:e}>({r}_queries, {r}_keys)
    {r}_masked = {masked}
    {r}_best = ReduceMax<axes = [2]>({r}_masked)
    {r}_floor = Sub({r}_best, reach)
    {r}_floored = Max({r}_masked, {r}_floor)
    {r}_attention = Softmax({r}_floored)
    {r}_gathered = MatMul({r}_attention, {r}_values)
    {r}_by_token = Transpose<perm = [1, 0, 2]>({r}_gathered)
    {r}_seen = Reshape({r}_by_token, rows)
"""
_MAP = """
    {r}_looks = MatMul(shares, {r}_attention)
    {r}_map = MatMul({r}_looks, member_columns)
"""
_NORM = """
    {y}_sum = Sum({x}, {residual}, {w}_bias)
    {y} = {norm}({y}_sum, {w}_norm_weight, {w}_norm_bias)
"""

_HEADS = """
    means = MatMul(shares, {states})
    openers = Gather({states}, starts)
    summary = Gather({states}, summaries)
    pooled = Concat<axis = 1>(means, openers, summary)
    projected = Gemm<transB = 1>(pooled, head_sentence_weight, head_sentence_bias)
    sentences = com.microsoft.Gelu(projected)
    singles = Gemm<transB = 1>(sentences, head_alone_weight, head_alone_bias)
    earliness = Gather<axis = 1>(singles, axis0)
    first = Gather<axis = 1>(singles, one)
    last = Gather<axis = 1>(singles, two)

    maps = Concat<axis = 0>({maps})
    raised_maps = Add(maps, least_look)
    logs = Log(raised_maps)
    centred = Add(logs, three)
    scaled = Mul(centred, half)
    looks = Transpose<perm = [1, 2, 0]>(scaled)
    looks_back = Transpose<perm = [2, 1, 0]>(scaled)
    sides = Gemm<transB = 1>(sentences, head_sides_weight, head_sides_bias)
    before, after, left, right = Split<axis = 1>(sides)
    left_rows = Unsqueeze(left, axis1)
    before_rows = Unsqueeze(before, axis1)
    products = Mul(left_rows, right)
    joint = Concat<axis = 2>(products, looks, looks_back)
    mixed = com.microsoft.FusedMatMul<transB = 1>(joint, head_pair_weight)
    offset = Gather(head_offsets, offsets)
    pair_sums = Sum(mixed, head_pair_bias, before_rows, after, offset)
    pairs = com.microsoft.Gelu(pair_sums)
    unbiased = com.microsoft.FusedMatMul<transB = 1>(pairs, head_terms_weight)
    terms = Add(unbiased, head_terms_bias)

    {pooler}
    verdicts = Gemm<transB = 1>(pooler, head_verdict_weight, head_verdict_bias)
    on_order, on_link = Split<axis = 1>(verdicts)
    order_verdict = Mul(on_order, pair_offsets)
    link_verdict = Mul(on_link, pair_offsets)

    pair_earliness = Gather<axis = 2>(terms, zero)
    forwards = Sum(pair_earliness, earliness, order_verdict)
    backwards = Transpose(forwards)
    precedes = Sub(forwards, backwards)
    link = Gather<axis = 2>(terms, one)
    follows = Add(link, link_verdict)
    one_way = Gather<axis = 2>(terms, two)
    other_way = Transpose(one_way)
    together = Add(one_way, other_way)
"""


_PAIR_START = """
<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>
pair (int64[T] tokens, int64[T] token_types, int64[T] token_positions, int64[1] summaries) => (float[1, W] pooler)
<int64[3] by_head = {{0, {heads}, -1}}, int64[2] rows = {{0, -1}}, float reach = {{40.0}}, float least_peak = {{0.5}}>
{{
"""
# Only the first token's state is wanted of the last repeat.
_PAIR_SUMMARIES = """
    {r}_summaries_seen = Gather({r}_seen, summaries)
    {r}_summaries = Gather({states}, summaries)
"""
_POOLER = """
    pooler_sums = Gemm<transB = 1>({states}, pooler_weight, pooler_bias)
    pooler = Tanh(pooler_sums)
"""


def network_graph(shape: Shape, weights: Weights) -> bytes:
    """Return the serialised graph. It names the weights, but does not hold them."""
    parts = [_START.format(heads=shape.heads), _EMBEDDINGS.format(norm=_norm(shape))]
    states, maps = "embedded", []
    for at, layer in enumerate(layer_names(shape)):
        name = f"repeat{at}"
        parts += [
            _attend(shape, name, layer, states, f"Add({name}_matches, mask)"),
            _feed(shape, name, layer, f"{name}_seen", states),
        ]
        if at >= shape.frozen_layers:
            parts.append(_MAP.format(r=name))
            maps.append(f"{name}_map")
        states = name
    parts += [
        _HEADS.format(states=states, maps=", ".join(maps), pooler=_POOLER.format(states="summary")),
        "}",
    ]
    return build_graph("".join(parts), quantize(weights))


def pair_graph(shape: Shape, weights: Weights) -> bytes:
    """Return the graph of the pretrained encoder, up to its pooler, for one pair."""
    parts = [_PAIR_START.format(heads=shape.heads), _EMBEDDINGS.format(norm=_norm(shape))]
    states = "embedded"
    for at in range(shape.layers):
        name = f"repeat{at}"
        parts.append(_attend(shape, name, "layer0", states, f"Identity({name}_matches)"))
        inputs = f"{name}_seen", states
        if at == shape.layers - 1:
            parts.append(_PAIR_SUMMARIES.format(r=name, states=states))
            inputs = f"{name}_summaries_seen", f"{name}_summaries"
        parts.append(_feed(shape, name, "layer0", *inputs))
        states = name
    return build_graph(
        "".join([*parts, _POOLER.format(states=states), "}"]), quantize(without_copies(weights))
    )


def _attend(shape: Shape, name: str, layer: str, states: str, masked: str) -> str:
    product = (_PEAK + _PRODUCT).format(x=states, y=f"{name}_attend", w=f"{layer}_attend")
    return product + _ATTENTION.format(
        r=name, l=layer, masked=masked, scale=(shape.width / shape.heads) ** -0.5
    )


def _feed(shape: Shape, name: str, layer: str, seen: str, states: str) -> str:
    """Return the rest of a repeat, after its attention."""
    norm = _norm(shape)
    parts = [
        (_PEAK + _PRODUCT).format(x=seen, y=f"{name}_mix", w=f"{layer}_mix"),
        _NORM.format(x=f"{name}_mix", residual=states, y=f"{name}_half", w=f"{layer}_mix", norm=norm),
        (_PEAK + _PRODUCT).format(x=f"{name}_half", y=f"{name}_up", w=f"{layer}_up"),
        f"{name}_raised = com.microsoft.BiasGelu({name}_up, {layer}_up_bias)",
        (_POSITIVE_PEAK + _PRODUCT).format(x=f"{name}_raised", y=f"{name}_down", w=f"{layer}_down"),
        _NORM.format(x=f"{name}_down", residual=f"{name}_half", y=name, w=f"{layer}_down", norm=norm),
    ]
    return "".join(parts)


def _norm(shape: Shape) -> str:
    return f"LayerNormalization<epsilon = {shape.epsilon:e}>"
