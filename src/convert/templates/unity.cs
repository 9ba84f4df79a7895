// {{name}}, converted by Whorl for Unity 2021.2 or later.
//
// - Put these files in a folder called Resources, so that a build includes them.
{{#pictures}}
// - In each picture's import settings, untick sRGB and Alpha Is Transparency, and set Non-Power of 2
//   and Compression to None.
{{/pictures}}
// - Add this component to a RawImage, or to an object with a Renderer. Or read its Output.

using System.Collections.Generic;
using UnityEngine;

public class {{class}} : MonoBehaviour {
  public Vector2Int resolution = new({{width}}, {{height}});
{{fields}}
  public RenderTexture Output { get; private set; }

  class Input {
    public string sampler, texture;
  }

  class Pass {
    public string name, shader, filter = "linear", wrap = "clamp";
    public bool floats, doubled, keeps;
    public List<double> rect = new() { 0, 0, 1, 1 }, factor = new() { 1, 1 }, extra = new() { 0, 0 };
    public List<Input> inputs;
    public Material material;
    public RenderTexture front, back;
  }

  // In drawing order. The last draws the picture.
  readonly List<Pass> passes = new() {
{{passes}}  };

  readonly Dictionary<string, Texture> textures = new();
  float seconds;
{{#feedback}}

  // Feedback advances in fixed steps. A slow machine skips time rather than fall further behind.
  const float StepsPerSecond = {{fps}}f;
  const int MostSteps = 4;
  int lastStep, steps;
{{/feedback}}
{{#pointer}}

  Vector4 pointer, drag, clicks;

  // Tells the effect where the pointer is, in pixels from its top left, and whether it is held down.
  public void Point(float x, float y, bool down) {
    if (down && pointer.w == 0) {
      drag = new(x, y, x, y);
      clicks = new(clicks.x + 1, 1);
    } else if (down) {
      drag = new(x, y, drag.z, drag.w);
    }
    pointer = new(x, y, 1, down ? 1 : 0);
  }
{{/pointer}}
{{#keys}}

  // Its rows are: held, just pressed, and toggled by each press.
  readonly byte[] keys = new byte[256 * 3];
  Texture2D keyTexture;

  // Tells the effect that a key went down or up. `code` is JavaScript's: 65 is A, and 37 is left.
  public void Key(byte code, bool down) {
    keys[code] = keys[256 + code] = (byte)(down ? 255 : 0);
    keys[512 + code] ^= keys[code];
  }
{{/keys}}

  RenderTexture MakeTarget(Pass pass, bool isPicture) {
    var size = resolution;
    for (int axis = 0; axis < 2; axis++) {
      double near = System.Math.Floor(pass.rect[axis] * size[axis] + 0.5);
      double far = System.Math.Floor((pass.rect[axis] + pass.rect[axis + 2]) * size[axis] + 0.5);
      size[axis] = Mathf.Max(1, (int)((far - near) * pass.factor[axis] + pass.extra[axis] + 1e-6));
    }
    var target = new RenderTexture(
        size.x, size.y, 0, pass.floats ? RenderTextureFormat.ARGBFloat : RenderTextureFormat.ARGB32,
        isPicture ? RenderTextureReadWrite.sRGB : RenderTextureReadWrite.Linear);
    target.useMipMap = pass.filter == "mipmap";
    Clear(target);
    return target;
  }

  static void Clear(RenderTexture target) {
    RenderTexture.active = target;
    GL.Clear(false, true, Color.clear);
    RenderTexture.active = null;
  }

  void OnEnable() {
    foreach (var pass in passes) {
      pass.material = new Material(Shader.Find(pass.shader));
      textures[pass.name] = pass.front = MakeTarget(pass, pass == passes[passes.Count - 1]);
      pass.back = pass.doubled ? MakeTarget(pass, false) : pass.front;
    }
{{#keys}}
    textures["key_states"] = keyTexture = new Texture2D(256, 3, TextureFormat.R8, false, true);
{{/keys}}
    seconds = 0;
{{#feedback}}
    lastStep = -1;
    steps = 0;
{{/feedback}}
    Output = passes[passes.Count - 1].front;
    if (TryGetComponent(out UnityEngine.UI.RawImage image)) image.texture = Output;
    if (TryGetComponent(out Renderer surface)) surface.material.mainTexture = Output;
  }

  void OnDisable() {
    foreach (var pass in passes) {
      Destroy(pass.material);
      Destroy(pass.front);
      if (pass.doubled) Destroy(pass.back);
    }
{{#keys}}
    Destroy(keyTexture);
{{/keys}}
  }

  void Update() {
{{picture_loads}}{{#feedback}}
    int due = Mathf.RoundToInt(seconds * StepsPerSecond);
    for (int step = Mathf.Max(lastStep + 1, due - MostSteps + 1); step <= due; step++) {
      Step(step / StepsPerSecond);
      steps++;
    }
    lastStep = due;
{{/feedback}}
{{^feedback}}
    Step(seconds);
{{/feedback}}
    seconds += Time.deltaTime;
  }

  void Step(float time) {
{{#keys}}
    keyTexture.LoadRawTextureData(keys);
    keyTexture.Apply();
    System.Array.Clear(keys, 256, 256);
{{/keys}}
    // The shaders' colours are already those of the screen.
    bool encodes = GL.sRGBWrite;
    GL.sRGBWrite = false;
    foreach (var pass in passes) Draw(pass, time);
    GL.sRGBWrite = encodes;
    RenderTexture.active = null;
{{#pointer}}
    clicks.y = 0;
{{/pointer}}
  }

  void Draw(Pass pass, float time) {
    var material = pass.material;
    material.SetFloat("u_time", time);
{{#feedback}}
    material.SetFloat("u_step", steps);
{{/feedback}}
    material.SetVector("u_resolution", new Vector2(pass.back.width, pass.back.height));
    material.SetVector("u_canvas", (Vector2)resolution);
{{#pointer}}
    material.SetVector("u_pointer", pointer);
    material.SetVector("u_drag", drag);
    material.SetVector("u_clicks", clicks);
{{/pointer}}
{{settings}}    foreach (var input in pass.inputs) material.SetTexture(input.sampler, textures[input.texture]);
    if (!pass.keeps) Clear(pass.back);
    Graphics.Blit(null, pass.back, material);
    (pass.front, pass.back) = (pass.back, pass.front);
    textures[pass.name] = pass.front;
  }
}
