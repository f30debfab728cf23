<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="searchreel"><a:themeElements>
<a:clrScheme name="searchreel">
<a:dk1><a:srgbClr val="1B2330"/></a:dk1><a:lt1><a:srgbClr val="FFFFFF"/></a:lt1>
<a:dk2><a:srgbClr val="566176"/></a:dk2><a:lt2><a:srgbClr val="F5F7FA"/></a:lt2>
<a:accent1><a:srgbClr val="1E90FF"/></a:accent1><a:accent2><a:srgbClr val="FF9F1C"/></a:accent2>
<a:accent3><a:srgbClr val="D62F2F"/></a:accent3><a:accent4><a:srgbClr val="FFD92F"/></a:accent4>
<a:accent5><a:srgbClr val="7A4CC2"/></a:accent5><a:accent6><a:srgbClr val="2E9E6B"/></a:accent6>
<a:hlink><a:srgbClr val="1E90FF"/></a:hlink><a:folHlink><a:srgbClr val="7A4CC2"/></a:folHlink>
</a:clrScheme>
<a:fontScheme name="searchreel">
<a:majorFont><a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/></a:majorFont>
<a:minorFont><a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/></a:minorFont>
</a:fontScheme>
<a:fmtScheme name="searchreel">
<a:fillStyleLst>
<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
</a:fillStyleLst>
<a:lnStyleLst>
<a:ln w="6350"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
<a:ln w="12700"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
<a:ln w="19050"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
</a:lnStyleLst>
<a:effectStyleLst>
<a:effectStyle><a:effectLst/></a:effectStyle>
<a:effectStyle><a:effectLst/></a:effectStyle>
<a:effectStyle><a:effectLst/></a:effectStyle>
</a:effectStyleLst>
<a:bgFillStyleLst>
<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
</a:bgFillStyleLst>
</a:fmtScheme>
</a:themeElements></a:theme>
