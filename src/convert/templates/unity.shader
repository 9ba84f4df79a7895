Shader {{shader_name}} {
  Properties {
{{properties}}  }
  SubShader {
    Cull Off ZWrite Off ZTest Always
    Pass {
      CGPROGRAM
      #pragma target 3.5
      #pragma vertex vert_img
      #pragma fragment frag
      #include "UnityCG.cginc"

{{code}}      ENDCG
    }
  }
}
